#include <algorithm>
#include <bit>

#include "capi/objects.hpp"
#include "capi/pictures.hpp"
#include "kineo/render/renderer.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

struct RendererObject final : TextureUser {
    static constexpr std::string_view noun = "renderer";
    RendererObject(std::shared_ptr<const Files> source, Sampling sampling)
        : files{std::move(source)}, renderer{{.sampling = sampling, .files = files.get()}} {}

    void forget_texture(std::string_view path) override { renderer.forget_texture(path); }

    std::shared_ptr<const Files> files;
    Renderer renderer;
    Canvas canvas;
};

}  // namespace

kineo_status kineo_renderer_create(const kineo_renderer_options* options, kineo_renderer* renderer) {
    return guard([&] {
        kineo_renderer& result = output(renderer, "renderer");
        const kineo_renderer_options given = read_sized(options, "options");
        const bool is_nearest =
            enumerator<int>(given.sampling, KINEO_SAMPLING_BILINEAR, "sampling") == KINEO_SAMPLING_NEAREST;
        create<RendererObject>(result, files_of(given.files), is_nearest ? Sampling::nearest : Sampling::bilinear);
    });
}

kineo_status kineo_renderer_set_texture(kineo_renderer renderer, const char* path, const kineo_color* pixels,
                                        int32_t width, int32_t height) {
    return guard([&] {
        object<RendererObject>(renderer).renderer.set_texture(text(path, "path"), to_image(pixels, width, height));
    });
}

kineo_status kineo_renderer_draw(kineo_renderer renderer, kineo_list list, const kineo_color* background,
                                 kineo_color* pixels, int32_t width, int32_t height) {
    return guard([&] {
        auto& self = object<RendererObject>(renderer);
        const DrawList& drawn = object<ListObject>(list).list();
        required(pixels, "pixels");
        if (const Size size = picture_size(width, height); size != self.canvas.size()) self.canvas = Canvas{size};
        self.canvas.clear(background != nullptr ? std::bit_cast<Color>(*background) : transparent);
        const Result<void> rendered = self.renderer.render(drawn, self.canvas);
        const Image image = self.canvas.image();
        std::ranges::copy(viewed_as<kineo_color>(image.pixels()), pixels);
        return report(rendered.diagnostics());
    });
}
