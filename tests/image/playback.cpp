#include "image/playback.hpp"

#include <gif_lib.h>
#include <webp/demux.h>

#include <cstring>
#include <memory>

#include "kineo/io/files.hpp"

namespace kineo::test {
namespace {

bool loops_for_ever(const SavedImage& first) {
    const auto block = [&](int index) {
        const ExtensionBlock& found = first.ExtensionBlocks[index];
        return std::string{found.Bytes, found.Bytes + found.ByteCount};
    };
    return first.ExtensionBlockCount > 1 && block(0) == "NETSCAPE2.0" && block(1) == std::string{1, 0, 0};
}

void draw(Image& canvas, const SavedImage& saved, int clear_index) {
    const GifImageDesc& place = saved.ImageDesc;
    for (int i = 0; i < place.Width * place.Height; ++i) {
        if (saved.RasterBits[i] == clear_index) continue;
        const GifColorType color = place.ColorMap->Colors[saved.RasterBits[i]];
        canvas.at(place.Left + i % place.Width, place.Top + i / place.Width) = {color.Red, color.Green, color.Blue};
    }
}

void clear(Image& canvas, const GifImageDesc& place) {
    for (int i = 0; i < place.Width * place.Height; ++i) {
        canvas.at(place.Left + i % place.Width, place.Top + i / place.Width) = transparent;
    }
}

}  // namespace

Playback play_gif(const std::string& path) {
    const std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif{DGifOpenFileName(path.c_str(), nullptr),
                                                                   [](GifFileType* g) { DGifCloseFile(g, nullptr); }};
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) return {};

    Playback playback;
    playback.loops_for_ever = loops_for_ever(gif->SavedImages[0]);
    Image canvas{{gif->SWidth, gif->SHeight}};
    for (int i = 0; i < gif->ImageCount; ++i) {
        const SavedImage& saved = gif->SavedImages[i];
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), i, &control);
        draw(canvas, saved, control.TransparentColor);
        playback.frames.push_back(canvas);
        playback.milliseconds.push_back(control.DelayTime * 10);
        playback.stored_sizes.push_back({saved.ImageDesc.Width, saved.ImageDesc.Height});
        if (control.DisposalMode == DISPOSE_BACKGROUND) clear(canvas, saved.ImageDesc);
    }
    return playback;
}

Playback play_webp(const std::string& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return {};
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder{WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete};
    WebPAnimInfo info{};
    if (WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) return {};

    Playback playback;
    playback.loops_for_ever = info.loop_count == 0;
    Image canvas{{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)}};
    for (int number = 1; WebPAnimDecoderHasMoreFrames(decoder.get()) != 0; ++number) {
        std::uint8_t* pixels = nullptr;
        int end = 0;
        if (WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) == 0) return {};
        std::memcpy(canvas.pixels().data(), pixels, canvas.pixels().size_bytes());
        WebPIterator stored{};
        WebPDemuxGetFrame(WebPAnimDecoderGetDemuxer(decoder.get()), number, &stored);
        playback.frames.push_back(canvas);
        playback.milliseconds.push_back(stored.duration);
        playback.stored_sizes.push_back({stored.width, stored.height});
        WebPDemuxReleaseIterator(&stored);
    }
    return playback;
}

}  // namespace kineo::test
