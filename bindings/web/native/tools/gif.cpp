#include "capi/handles.hpp"
#include "capi/pictures.hpp"
#include "exports.hpp"
#include "image/movie_sink.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

/// A `MovieWriter` would link the encoders of the other formats.
struct GifObject final : Object {
    static constexpr std::string_view noun = "GIF";
    GifObject(Size frame_size, bool loop)
        : size{frame_size}, sink{detail::retimed_movie({}, detail::gif_encoder({}, size, loop), Replace::any)} {}

    Size size;
    std::unique_ptr<detail::MovieSink> sink;
};

}  // namespace

kineo_status kineo_web_gif_create(int32_t width, int32_t height, kineo_bool loop, void** gif) {
    return guard([&] { create<GifObject>(output(gif, "gif"), picture_size(width, height), loop != 0); });
}

kineo_status kineo_web_gif_add(void* gif, const kineo_color* pixels, double duration) {
    return guard([&] {
        const auto& self = object<GifObject>(gif);
        const Image frame = to_image(pixels, self.size.width, self.size.height);
        return report(self.sink->add(frame, from_seconds(duration)).diagnostics());
    });
}

kineo_status kineo_web_gif_finish(void* gif) {
    return guard([&] { return report(object<GifObject>(gif).sink->finish().diagnostics()); });
}
