#include <array>
#include <map>
#include <string_view>

#include "kineo/formats/library.hpp"
#include "kineo/io/memory_files.hpp"
#include "render/gl/fixture.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;

/// What `watched_loader` has seen, and how it makes the context seem.
struct Watch {
    int draws = 0;
    int allocations = 0;
    int objects = 0;
    int clip_controls = 0;
    const char* version = nullptr;
    std::string_view lacks{};
    int largest_texture = 0;
    bool hides_extensions = false;
    bool spoils_shaders = false;
    bool out_of_memory = false;
    bool hides_renderbuffers = false;  ///< They seem to be a window's buffers.
} watch;

template <auto function, int Watch::* counter, int step>
constexpr auto counted = []<class Return, class... Arguments>(Return (*)(Arguments...)) {
    return +[](Arguments... arguments) {
        watch.*counter += step;
        return function(arguments...);
    };
}(function);

const GLubyte* seeming_string(GLenum name) {
    return watch.version != nullptr ? reinterpret_cast<const GLubyte*>(watch.version) : glGetString(name);
}

void seeming_integer(GLenum name, GLint* value) {
    glGetIntegerv(name, value);
    if (name == GL_MAX_TEXTURE_SIZE && watch.largest_texture > 0) *value = watch.largest_texture;
    if (name == GL_NUM_EXTENSIONS && watch.hides_extensions) *value = 0;
}

void seeming_source(GLuint shader, GLsizei count, const GLchar* const* text, const GLint* lengths) {
    const char* spoilt = "#error no such feature\n";
    glShaderSource(shader, count, watch.spoils_shaders ? &spoilt : text, lengths);
}

GLenum seeming_status(GLenum target) {
    return watch.out_of_memory && target == GL_DRAW_FRAMEBUFFER ? GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT
                                                                : glCheckFramebufferStatus(target);
}

void seeming_attachment(GLenum target, GLenum attachment, GLenum name, GLint* value) {
    glGetFramebufferAttachmentParameteriv(target, attachment, name, value);
    if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE && watch.hides_renderbuffers) *value = GL_FRAMEBUFFER_DEFAULT;
}

void* watched_loader(const char* name) {
    const auto any = [](auto function) { return reinterpret_cast<void*>(function); };
    const std::map<std::string_view, void*> own{
        {"glDrawArrays", any(counted<glDrawArrays, &Watch::draws, 1>)},
        {"glDrawArraysInstanced", any(counted<glDrawArraysInstanced, &Watch::draws, 1>)},
        {"glTexImage2D", any(counted<glTexImage2D, &Watch::allocations, 1>)},
        {"glGenTextures", any(counted<glGenTextures, &Watch::objects, 1>)},
        {"glGenSamplers", any(counted<glGenSamplers, &Watch::objects, 1>)},
        {"glGenFramebuffers", any(counted<glGenFramebuffers, &Watch::objects, 1>)},
        {"glGenRenderbuffers", any(counted<glGenRenderbuffers, &Watch::objects, 1>)},
        {"glGenBuffers", any(counted<glGenBuffers, &Watch::objects, 1>)},
        {"glGenVertexArrays", any(counted<glGenVertexArrays, &Watch::objects, 1>)},
        {"glCreateShader", any(counted<glCreateShader, &Watch::objects, 1>)},
        {"glCreateProgram", any(counted<glCreateProgram, &Watch::objects, 1>)},
        {"glDeleteTextures", any(counted<glDeleteTextures, &Watch::objects, -1>)},
        {"glDeleteSamplers", any(counted<glDeleteSamplers, &Watch::objects, -1>)},
        {"glDeleteFramebuffers", any(counted<glDeleteFramebuffers, &Watch::objects, -1>)},
        {"glDeleteRenderbuffers", any(counted<glDeleteRenderbuffers, &Watch::objects, -1>)},
        {"glDeleteBuffers", any(counted<glDeleteBuffers, &Watch::objects, -1>)},
        {"glDeleteVertexArrays", any(counted<glDeleteVertexArrays, &Watch::objects, -1>)},
        {"glDeleteShader", any(counted<glDeleteShader, &Watch::objects, -1>)},
        {"glDeleteProgram", any(counted<glDeleteProgram, &Watch::objects, -1>)},
        {"glClipControl", any(counted<glClipControl, &Watch::clip_controls, 1>)},
        {"glClipControlEXT", any(counted<glClipControl, &Watch::clip_controls, 1>)},
        {"glGetString", any(seeming_string)},
        {"glGetIntegerv", any(seeming_integer)},
        {"glGetFramebufferAttachmentParameteriv", any(seeming_attachment)},
        {"glShaderSource", any(seeming_source)},
        {"glCheckFramebufferStatus", any(seeming_status)}};
    if (name == watch.lacks) return nullptr;
    return own.contains(name) ? own.at(name) : SDL_GL_GetProcAddress(name);
}

class GlContext : public GlTest {
protected:
    GlContext() { watch = {}; }

    static std::string refusal() {
        const Result<gl::Renderer> renderer = gl::Renderer::create(watched_loader);
        EXPECT_FALSE(renderer);
        EXPECT_EQ(watch.objects, 0);
        return to_string(renderer.diagnostics());
    }

    static std::vector<GLenum> switches() {
        std::vector<GLenum> all{GL_BLEND,           GL_CULL_FACE,          GL_DEPTH_TEST,
                                GL_DITHER,          GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,       GL_STENCIL_TEST,
                                GL_CLIP_DISTANCE0,  GL_CLIP_DISTANCE7};
        if (!is_es()) {
            all.insert(all.end(), {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_ONE});
            if (is_newest()) all.insert(all.end(), {GL_ALPHA_TEST, GL_POLYGON_STIPPLE});
        }
        if (!is_es() || is_newest()) all.push_back(GL_SAMPLE_MASK);
        return all;
    }

    static std::map<GLenum, std::array<GLint, 4>> state() {
        std::vector<GLenum> names{GL_ACTIVE_TEXTURE,
                                  GL_ARRAY_BUFFER_BINDING,
                                  GL_BLEND_DST_ALPHA,
                                  GL_BLEND_DST_RGB,
                                  GL_BLEND_EQUATION_ALPHA,
                                  GL_BLEND_EQUATION_RGB,
                                  GL_BLEND_SRC_ALPHA,
                                  GL_BLEND_SRC_RGB,
                                  GL_CLIP_DEPTH_MODE,
                                  GL_CLIP_ORIGIN,
                                  GL_COLOR_CLEAR_VALUE,
                                  GL_COLOR_WRITEMASK,
                                  GL_CURRENT_PROGRAM,
                                  GL_DRAW_BUFFER0,
                                  GL_DRAW_FRAMEBUFFER_BINDING,
                                  GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                  GL_PIXEL_UNPACK_BUFFER_BINDING,
                                  GL_READ_BUFFER,
                                  GL_READ_FRAMEBUFFER_BINDING,
                                  GL_RENDERBUFFER_BINDING,
                                  GL_SCISSOR_BOX,
                                  GL_UNPACK_ALIGNMENT,
                                  GL_UNPACK_ROW_LENGTH,
                                  GL_UNPACK_SKIP_PIXELS,
                                  GL_UNPACK_SKIP_ROWS,
                                  GL_VERTEX_ARRAY_BINDING,
                                  GL_VIEWPORT};
        if (!is_es()) names.push_back(GL_POLYGON_MODE);
        std::map<GLenum, std::array<GLint, 4>> values;
        for (const GLenum name : names) glGetIntegerv(name, values[name].data());
        for (const GLenum name : switches()) values[name][0] = glIsEnabled(name);
        for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE8; ++unit) {
            glActiveTexture(unit);
            glGetIntegerv(GL_TEXTURE_BINDING_2D, values[unit].data());
            glGetIntegerv(GL_SAMPLER_BINDING, &values[unit][1]);
        }
        glActiveTexture(values[GL_ACTIVE_TEXTURE][0]);
        return values;
    }

    static GLuint callers_program() {
        const GLuint program = glCreateProgram();
        const char* text = is_es() ? "#version 300 es\nvoid main() {}" : "#version 330\nvoid main() {}";
        for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, &text, nullptr);
            glCompileShader(shader);
            glAttachShader(program, shader);
        }
        glLinkProgram(program);
        return program;
    }

    /// Leaves whatever a game might, all of it in the way. Gives the framebuffer to draw on, which holds `under`.
    static GLuint make_a_mess(const Image& under) {
        const GLuint elsewhere = framebuffer_with(Image{{4, 4}, white});
        // An sRGB picture is taken for plain bytes only where the conversion can be switched off.
        const GLuint target = framebuffer_with(under, is_es() ? GL_RGBA8 : GL_SRGB8_ALPHA8);
        if (!is_es() && is_newest()) {
            glAlphaFunc(GL_NEVER, 0);
            glPolygonStipple(std::array<GLubyte, 128>{}.data());
        }
        GLuint name = 0;
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, under.width(), under.height());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, name);
        glReadBuffer(GL_NONE);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, elsewhere);
        for (GLuint unit = 0; unit < 6; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            texture_with(Image{{2, 2}, white});
            glGenSamplers(1, &name);
            glBindSampler(unit, name);
        }
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
        for (const GLenum kind : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
            glGenBuffers(1, &name);
            glBindBuffer(kind, name);
        }
        for (GLuint attribute = 0; attribute < 16; ++attribute) glVertexAttrib4f(attribute, 0.5F, 0, 0.5F, 0);
        for (const GLenum layout :
             {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS})
            glPixelStorei(layout, 8);
        for (const GLenum each : switches()) glEnable(each);
        glUseProgram(callers_program());
        glViewport(1, 2, 3, 4);
        glScissor(5, 6, 7, 8);
        glClearColor(1, 0, 1, 1);
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        glCullFace(GL_FRONT_AND_BACK);
        glDepthFunc(GL_NEVER);
        glStencilFunc(GL_NEVER, 0, 0);
        glBlendEquationSeparate(GL_MIN, GL_MAX);
        glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_CONSTANT_ALPHA);
        if (!is_es()) {
            glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            glLogicOp(GL_INVERT);
        }
        const auto clip_control = SDL_GL_GetProcAddress(is_es() ? "glClipControlEXT" : "glClipControl");
        reinterpret_cast<PFNGLCLIPCONTROLPROC>(clip_control)(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        return target;
    }
};

TEST_P(GlContext, IsLeftAsItWasAndDoesNotAffectThePicture) {
    const GLuint target = make_a_mess(backdrop());
    ASSERT_EQ(glGetError(), GL_NO_ERROR);
    const auto before = state();
    const DrawList list = some_of_everything();
    {
        gl::Renderer renderer = made({Sampling::nearest});
        EXPECT_EQ(state(), before);
        renderer.set_texture("other", Image{{3, 3}, white});
        EXPECT_EQ(state(), before);
        EXPECT_TRUE(renderer.render(list, {.size = scene_size, .top_row_first = true}));
        EXPECT_EQ(state(), before);
    }
    EXPECT_EQ(state(), before);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
    EXPECT_EQ(state()[GL_READ_BUFFER][0], GL_NONE);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    EXPECT_TRUE(same(read_pixels(), reference_picture(list, Sampling::nearest), "mess"));
}

TEST_P(GlContext, KeepsItsDefaultsAndItsErrors) {
    const auto before = state();
    glEnable(GL_NONE);
    EXPECT_TRUE(made().render(some_of_everything(), {scene_size}));
    EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
    EXPECT_EQ(state(), before);

    const GLuint doomed = callers_program();
    glUseProgram(doomed);
    glDeleteProgram(doomed);
    made();
    EXPECT_EQ(state(), before);
}

TEST_P(GlContext, GetsNoClipControlUnlessItHasThat) {
    watch = {.version = is_es() ? "OpenGL ES 3.0" : "4.4", .hides_extensions = true};
    EXPECT_TRUE(made({}, watched_loader).render(some_of_everything(), {scene_size}));
    EXPECT_EQ(watch.clip_controls, 0);
    watch = {.version = is_es() ? nullptr : "4.5", .hides_extensions = !is_es()};
    made({}, watched_loader);
    EXPECT_GT(watch.clip_controls, 0);
}

TEST_P(GlContext, GetsOneDrawCallForEachRun) {
    DrawList list;
    scenes::flipbooks(list);
    scenes::add_color(list);
    scenes::nine_slices(list);
    const Pose pose = scenes::swatch();
    for (int mode = 1; mode <= static_cast<int>(Blend::hardlight); ++mode) {
        for (int i = 0; i < 12; ++i)
            list.add(pose, {.position = scenes::cell(i), .paint = {.blend = static_cast<Blend>(mode)}});
    }
    for (int i = 0; i < 2000; ++i) list.add(pose, {.scale = {0.2F, 0.2F}, .paint = {.blend = Blend::add}});
    gl::Renderer renderer = made({}, watched_loader);
    drawn(renderer, list);
    EXPECT_EQ(watch.draws, list.runs().size());

    // A quad that reads what is under it must wait for those that it lies on.
    list.clear();
    for (const float x : {0.0F, 16.0F, 24.0F, 60.0F})
        list.add(pose, {.position = {x, 0}, .paint = {.blend = Blend::difference}});
    watch.draws = 0;
    EXPECT_TRUE(same(drawn(renderer, list), reference_picture(list, Sampling::bilinear), "overlapping"));
    EXPECT_EQ(watch.draws, 2);
}

TEST_P(GlContext, HoldsNoMoreObjectsThanAreNeeded) {
    {
        gl::Renderer renderer = made({}, watched_loader);
        const int at_first = watch.objects;
        const DrawList list = some_of_everything();
        const Image first = drawn(renderer, list);
        drawn(renderer, list);
        renderer.forget_texture("swatch");
        EXPECT_GT(watch.objects, at_first);
        for (int frame = 0; frame < 1000; ++frame) ASSERT_TRUE(renderer.render({}, {scene_size}));
        EXPECT_EQ(watch.objects, at_first);
        EXPECT_EQ(drawn(renderer, list), first);

        DrawList steady;
        scenes::with_effects({.bloom = 1, .blur = 2})(steady);
        for (int frame = 0; frame < 2; ++frame) drawn(renderer, steady);
        watch.allocations = 0;
        drawn(renderer, steady);
        EXPECT_EQ(watch.allocations, 0);
    }
    EXPECT_EQ(watch.objects, 0);
}

TEST_P(GlContext, HoldsATextureOnlyWhileItsAssetLives) {
    gl::Renderer renderer = made({}, watched_loader);
    const int at_first = watch.objects;
    DrawList list;
    // Each has its own pixels, under the same path.
    for (int i = 0; i < 3; ++i) list.add(scenes::swatch());
    for (int frame = 0; frame < 2; ++frame) drawn(renderer, list);
    EXPECT_EQ(watch.allocations, 3);
    EXPECT_EQ(watch.objects, at_first + 3);
    list.clear();
    drawn(renderer, list);
    EXPECT_EQ(watch.objects, at_first);
}

TEST_P(GlContext, KeepsATextureWhoseNameItGaveUntilThatIsReloadedSetOrForgotten) {
    gl::Renderer renderer = made();
    const auto lasts = [&](GLuint name) { return renderer.render({}, {scene_size}) && glIsTexture(name) != 0; };
    const gl::TextureObject first = *renderer.texture_object(scenes::swatch_sheet());
    EXPECT_TRUE(lasts(first.name));
    const gl::TextureObject second = *renderer.texture_object(scenes::swatch_sheet());
    EXPECT_TRUE(lasts(second.name));
    EXPECT_FALSE(lasts(first.name));

    renderer.set_texture("swatch", second);
    EXPECT_TRUE(lasts(second.name));
    renderer.set_texture("swatch", Image{{2, 2}});
    EXPECT_EQ(renderer.texture_object({"swatch"})->name, second.name);
    renderer.forget_texture("swatch");
    EXPECT_FALSE(lasts(second.name));
}

TEST_P(GlContext, CanBeAbandonedAndReplacedWithNothingDeleted) {
    const DrawList list = some_of_everything();
    gl::Renderer renderer = made({}, watched_loader);
    renderer.set_texture("other", Image{{3, 3}, white});
    const Image before = drawn(renderer, list);

    open_window(0);
    // Its objects have the names that the first one's had.
    gl::Renderer next = made();
    drawn(next, list);
    const int objects = watch.objects;
    renderer.abandon();
    renderer.abandon();
    renderer.set_texture("other", Image{{3, 3}, white});
    renderer.set_texture("other", gl::TextureObject{});
    renderer.forget_texture("other");
    EXPECT_FALSE(renderer.texture_object(scenes::swatch_sheet()));
    EXPECT_THAT(to_string(renderer.render(list, {scene_size}).diagnostics()), HasSubstr("abandoned"));
    renderer = std::move(next);
    EXPECT_EQ(watch.objects, objects);
    EXPECT_EQ(drawn(renderer, list), before);
}

TEST_P(GlContext, IsRefusedWithItsReason) {
    watch = {.version = is_es() ? "OpenGL ES 2.0 Old" : "3.2.0 Old"};
    EXPECT_THAT(refusal(), HasSubstr(std::string{"3.0 is needed, and the context is \""} + watch.version));
    watch = {.lacks = "glBindSampler"};
    EXPECT_THAT(refusal(), HasSubstr("does not find glBindSampler"));
    watch = {.lacks = "glGetString"};
    EXPECT_THAT(refusal(), HasSubstr("does not find glGetString"));
    watch = {.spoils_shaders = true};
    EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("refuses the shader \"quads\""), HasSubstr("no such feature")));

    watch = {};
    SDL_Window* window = SDL_GL_GetCurrentWindow();
    SDL_GLContext context = SDL_GL_GetCurrentContext();
    SDL_GL_MakeCurrent(window, nullptr);
    EXPECT_THAT(refusal(), HasSubstr("no OpenGL context is current"));
    SDL_GL_MakeCurrent(window, context);
}

TEST_P(GlContext, DrawsAllElseWhenSomethingCannotBe) {
    const Pose blurred =
        scenes::rig_of({scenes::part(0, 0)}, {{.parts = {0, 1}, .filters = {BlurFilter{{200, 200}, 2}}}});
    const auto failure = [&](const Pose& pose, const RendererOptions& options, Cause cause) {
        DrawList list;
        list.add(pose, {.position = {100, 100}});
        DrawList rest;
        scenes::tints(list);
        scenes::tints(rest);
        framebuffer_with(backdrop());
        const Result<void> result =
            made(options, watched_loader).render(list, {.size = scene_size, .top_row_first = true});
        EXPECT_TRUE(same(read_pixels(), reference_picture(rest, options.sampling), "all_else"));
        EXPECT_TRUE(result.diagnostics().size() == 1 && result.diagnostics()[0].cause == cause);
        return to_string(result.diagnostics());
    };
    RendererOptions options;
    options.limits.image_pixels = 10'000;
    EXPECT_THAT(failure(blurred, options, Cause::over_limit),
                HasSubstr("448x448, more than the limit image_pixels=10000"));
    watch = {.out_of_memory = true};
    EXPECT_THAT(failure(blurred, {}, Cause::over_limit), HasSubstr("448x448, for which the GPU has no memory"));
    watch = {.largest_texture = 256};
    EXPECT_THAT(failure(blurred, {}, Cause::over_limit), HasSubstr("448x448, more than the GPU's limit of 256"));
    const Pose wide{still_of(texture_of("wide", {257, 1}, {white}), {0, 0, 9, 1}), ClipId{0}, 0};
    EXPECT_THAT(failure(wide, {}, Cause::over_limit), HasSubstr("wide: error: the picture is 257x1"));
    const MemoryFiles none;
    const Pose lost{still_of({"lost.png"}, {0, 0, 9, 9}), ClipId{0}, 0};
    EXPECT_THAT(failure(lost, {.files = &none}, Cause::file_access), HasSubstr("lost.png"));

    gl::Renderer renderer = made({}, watched_loader);
    EXPECT_THAT(to_string(renderer.render({}, {{300, 20}}).diagnostics()), HasSubstr("a viewport of 300x20"));
    renderer.set_texture("sizeless", gl::TextureObject{.name = 1});
    EXPECT_THAT(to_string(renderer.texture_object({"sizeless"}).diagnostics()), HasSubstr("needs a name and a size"));
}

TEST_P(GlContext, CopiesFromAMultisampledFramebufferOfAnyFormat) {
    const DrawList list = some_of_everything();
    gl::Renderer renderer = made({Sampling::nearest}, watched_loader);
    const auto picture = [&](GLenum format, int samples) {
        const GLuint target = framebuffer_of(format, samples);
        glBindRenderbuffer(GL_RENDERBUFFER, 0);
        glClearColor(0.2F, 0.4F, 0.6F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        const auto before = state();
        EXPECT_TRUE(renderer.render(list, {scene_size}));
        EXPECT_EQ(state(), before);
        return resolved(target, format);
    };
    for (const GLenum format : {GL_RGB8, GL_RGB565, GL_RGB10_A2, GL_SRGB8_ALPHA8, GL_RGBA16F}) {
        const Image expected = picture(format, 0);
        for (const bool as_window : {false, true}) {
            watch.hides_renderbuffers = as_window;
            EXPECT_TRUE(same(picture(format, 4), expected, "format")) << std::hex << format << ", " << as_window;
        }
    }
}

TEST_P(GlContext, ReportsAFramebufferThatItCannotDrawOnOrCopy) {
    gl::Renderer renderer = made({}, watched_loader);
    const auto errors = [&] { return to_string(renderer.render(some_of_everything(), {scene_size}).diagnostics()); };
    framebuffer_with(Image{});
    EXPECT_THAT(errors(), HasSubstr("is not complete"));
    framebuffer_of(GL_RGBA8UI, 0);
    EXPECT_THAT(errors(), HasSubstr("has an integer format"));

    framebuffer_of(GL_R16F, 4);
    EXPECT_EQ(errors(), "");
    watch.hides_renderbuffers = true;
    EXPECT_THAT(errors(), testing::MatchesRegex(is_es() ? "error: [^\n]* format is not known\n" : ""));
}

TEST_P(GlContext, FollowsAReload) {
    const ScratchFolder folder;
    const auto paint = [&](Color color, const std::string& comment) {
        folder.write("tile.png", *encode_png(Image{{8, 8}, color}, comment));
    };
    paint({255, 0, 0}, "");
    Library library{{.root = folder.path()}};
    ASSERT_TRUE(library.load("tile.png"));
    Player player{library.asset("tile")};
    gl::Renderer renderer = made();
    const auto shown = [&](const Pose& pose) {
        DrawList list;
        list.add(pose, {.position = {1, 1}});
        return drawn(renderer, list, Image{{4, 4}, Color{}}).at(1, 1);
    };
    EXPECT_EQ(shown(player.pose()), (Color{255, 0, 0}));

    paint({0, 0, 255}, "a file of another length");
    EXPECT_EQ(shown(player.pose()), (Color{255, 0, 0}));
    library.reload().apply_to(player, renderer);
    EXPECT_EQ(shown(player.pose()), (Color{0, 0, 255}));

    // Pixels that a reader made are followed without being told.
    for (const Color color : {white, Color{0, 255, 0}})
        EXPECT_EQ(shown({still_of(texture_of("made", {2, 2}, {color}), {0, 0, 2, 2}), ClipId{0}, 0}), color);
}

TEST_P(GlContext, CanShowASheetItself) {
    gl::Renderer renderer = made();
    const Result<gl::TextureObject> sheet =
        renderer.texture_object(texture_of("sheet", {1, 2}, {{200, 100, 0, 51}, white}));
    ASSERT_TRUE(sheet);
    EXPECT_EQ(sheet->size, (Size{1, 2}));
    EXPECT_EQ(sheet->alpha, gl::Alpha::premultiplied);
    framebuffer_with(Image{{1, 1}});
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet->name, 0);
    const Image pixels = read_pixels(sheet->size);
    EXPECT_EQ(pixels.at(0, 0), (Color{40, 20, 0, 51}));
    EXPECT_EQ(pixels.at(0, 1), white);
}

INSTANTIATE_TEST_SUITE_P(, GlContext, testing::Values(GlApi::core, GlApi::es), testing::PrintToStringParamName{});

}  // namespace
}  // namespace kineo::test
