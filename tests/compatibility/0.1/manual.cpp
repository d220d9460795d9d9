// Every block of C++ in the README and the manual of kineo 0.1, each in a function named after its page. The #include
// lines that the manual shows are at the top.
#include <SDL.h>
#include <tbb/parallel_for.h>

#include <iostream>
#include <kineo/backends/gl.hpp>
#include <kineo/backends/sdl.hpp>
#include <kineo/formats/achx.hpp>
#include <kineo/kineo.hpp>
#include <kineo/world/graphs.hpp>

// What the manual leaves to the game.
extern double dt;
bool next_frame();
void show(const kineo::Diagnostics&);
void hurt(kineo::SpriteId);
void select(kineo::SpriteId);
void footstep(std::string_view payload);
void notify(std::uint64_t entity, std::string_view event);
void add_foreground_tiles(kineo::DrawList&);
void upload(std::span<const kineo::Vertex>, std::span<const std::uint32_t> indices);
int texture_for(const std::string& path);
void draw_triangles(int texture, kineo::Blend, std::size_t first_index, std::size_t index_count);

void readme_1(SDL_Renderer* screen) {
    auto hero = kineo::load("samples/hero.achx");  // Any format.
    if (!hero) return show(hero.diagnostics());
    kineo::Player player{*hero};                   // For crowds, there is kineo::World.
    player.play("Walk");

    kineo::sdl::Renderer renderer{screen};         // On your SDL_Renderer. Or use OpenGL, the CPU, or your own.
    float x = 40;
    for (kineo::DrawList list; next_frame(); list.clear()) {
        player.advance(1 / 60.f);
        list.add(player.pose(), {.position = {x++, 100}});
        show(renderer.render(list).diagnostics());
    }
}

void convert_1() {
    auto conversion = kineo::convert("fox-rig", "Content/fox.achx", {.scale = 0.5F});  // or from an Asset
    if (conversion) show(conversion->save().diagnostics());                            // until now, all is in memory
}

void editing_1() {
    kineo::Result<kineo::achx::Document> document = kineo::achx::load("hero.achx");
    if (!document) return show(document.diagnostics());

    kineo::achx::Chain& walk = document->chains[1];
    walk.frames[2].relative_y += 1;
    walk.frames.push_back(walk.frames[1]);

    kineo::Result<kineo::Asset> preview = kineo::achx::to_asset(*document, "hero.achx");  // Writes nothing.
    kineo::Result<void> saved = kineo::achx::save(*document, "hero.achx");
}

void formats_1(const kineo::Asset& hero, kineo::Player& player) {
    auto both = kineo::merge(hero, *kineo::load("hero-swimming"));
    player.rebind(*both);  // or world.rebind(hero, *both); playback carries on
}

void formats_2(const kineo::Asset& sheet) {
    auto builder = kineo::AssetBuilder::from(sheet);
    auto added = kineo::add_region_clip(builder, {.name = "limp", .prefix = "walk", .indices = {0, 1, 1, 3}, .fps = 10});
    if (!added) return show(added.diagnostics());
    auto asset = builder.build();
}

void game_layer_1(kineo::DrawList& list, const kineo::Pose& pose) {
    list.add(pose, {.position = {20, 20}, .layout = {.anchor = kineo::anchors::top_left, .size = kineo::Vec2{64, 64}}});
}

void game_layer_2(kineo::World& world, kineo::SpriteId panel) {
    world.set_layout(panel, {.size = kineo::Vec2{200, 80}, .nine_slice = kineo::NineSlice{.border = 6, .tile = true}});
}

void game_layer_3(kineo::World& world, const kineo::Asset& hero, kineo::SpriteId fox) {
    const kineo::Skin gold{hero.textures()[0], {"hero_gold@2x.png"}};
    world.set_skin(fox, gold);
}

void game_layer_4(kineo::World& world, kineo::SpriteId fox, kineo::SpriteId slime, kineo::Vec2 mouse) {
    const kineo::PlacedPose fox_now = world.placed(fox);  // Or PlacedPose{player.pose(), placement}.
    if (fox_now.overlaps(world.placed(slime), "HitBox", "Body")) hurt(slime);
    for (kineo::SpriteId picked : world.overlapping(kineo::PlacedShape::circle(mouse, 0))) select(picked);
}

void game_layer_5(kineo::World& world, kineo::SpriteId fox, kineo::SpriteId sword, kineo::SpriteId armour) {
    world.attach(sword, fox, {.point = "hand"});
    world.attach(armour, fox, {.share_clock = true});
}

int graphs_1(const kineo::Asset& hero, kineo::Player& player, kineo::Events& events, float velocity, bool pressed) {
    kineo::Result<kineo::Graph> graph = kineo::load_graph("hero-graph.json");
    std::cerr << to_string(graph.diagnostics());
    if (!graph || graph->check(hero).has_errors()) return 1;  // Does the asset have every state's clip?

    kineo::Animator animator{*graph};

    // Each tick:
    animator.set("speed", velocity);
    if (pressed) animator.fire("attack");
    animator.update(player);  // Or update_animator(animator, world, sprite), from <kineo/world/graphs.hpp>.
    player.advance(dt, events);
    return 0;
}

void graphs_2() {
    using kineo::When;
    const kineo::GraphBuilder builder{
        .parameters = {{"speed"}, {"attack", kineo::ParameterType::trigger}},
        .states = {{"Idle"}, {"Walk"}, {.name = "Jab", .clip = "Attack", .speed = 2}},
        .transitions = {{"Idle", "Walk", When::any_update, {{"speed", kineo::Comparison::greater, 0}}},
                        {"Walk", "Idle", When::requested},
                        {kineo::any_state, "Jab", When::any_update, {{"attack"}}},
                        {"Jab", "Idle", When::clip_ended}}};
    kineo::Result<kineo::Graph> graph = builder.build();
}

int guide_1() {
    kineo::Result<kineo::Asset> hero = kineo::load("hero.achx", {.root = "Content"});
    std::cerr << to_string(hero.diagnostics());  // Warnings, or why there is no asset.
    if (!hero) return 1;
    return 0;
}

void guide_2(const kineo::Result<kineo::Asset>& hero) {
    kineo::Player player{*hero};  // Starts on the first clip.
    kineo::Events events;

    player.play("Walk");          // Every tick, if you like: the current clip is not restarted.
    player.advance(dt, events);   // Seconds as a float or double, or any std::chrono duration.
    for (const kineo::Event& event : events) {
        if (event.kind == kineo::EventKind::authored && event.name == "step") footstep(event.payload);
    }
}

void guide_3(const kineo::Result<kineo::Asset>& hero, kineo::DrawList& list, std::uint64_t entity,
             const std::vector<kineo::SpriteId>& ids, const std::vector<kineo::Vec2>& positions) {
    kineo::World world;
    const kineo::SpriteId fox = world.add(*hero, {.clip = "Walk", .position = {40, 90}, .user_data = entity});

    world.set_positions(ids, positions);
    for (const kineo::SpriteEvent& event : world.advance(dt)) notify(event.user_data, event.name);

    list.clear();
    world.draw(list, {.to = 10});    // Orders below 10,
    add_foreground_tiles(list);
    world.draw(list, {.from = 10});  // and the rest.
}

void guide_4(kineo::World& world, kineo::DrawList& list) {
    const kineo::ParallelFor on_tbb = [](std::size_t count, const auto& job) { tbb::parallel_for(std::size_t{0}, count, job); };
    world.draw(list, {.cull_to = kineo::Rect{0, 0, 1920, 1080}, .parallel_for = on_tbb});  // Only what is on screen.
}

void guide_5(const kineo::Player& player, const kineo::Affine& camera) {
    kineo::DrawList list{{.camera = camera, .y_axis = kineo::YAxis::up, .snap = true}};
    list.add(player.pose(), {.position = {100, 80}, .flip_x = true});
}

void guide_6(const kineo::DrawList& list) {
    upload(list.vertices(), list.indices());
    for (const kineo::Run& run : list.runs()) {
        draw_triangles(texture_for(run.texture->path), run.blend, 6 * run.quads.first, 6 * run.quads.count);
    }
}

int guide_7(const kineo::DrawList& list) {
    kineo::Renderer renderer{{.sampling = kineo::Sampling::nearest}};
    kineo::Canvas canvas{kineo::Size{320, 180}};
    if (renderer.render(list, canvas)) return kineo::save_png(canvas.image(), "frame.png") ? 0 : 1;
    return 0;
}

void library_1(const std::string& executable_folder) {
    kineo::Library library{{.root = executable_folder}};  // Relative paths start here.
    const auto [loaded, diagnostics] = library.load_folder("Gamedata/Animations");
    std::cerr << to_string(diagnostics);

    kineo::Player player{library.asset("hero")};
    kineo::Animator animator{library.graph("hero")};
}

void library_2(kineo::Library& library, kineo::World& world, kineo::Renderer& renderer, kineo::Player& player,
               kineo::Animator& animator) {
    const kineo::Changes changes = library.reload();
    changes.apply_to(world, renderer, player, animator);  // Any mix of them.
    std::cerr << to_string(changes.diagnostics);
}

void library_3(kineo::Library& library, kineo::World& world) {
    kineo::AssetBuilder edited = kineo::AssetBuilder::from(library.asset("hero"));
    edited.clips[0].frames[2].parts[0].matrix.ty -= 1;
    if (const auto asset = edited.build()) library.replace("hero", *asset).apply_to(world);
}

void limits_1() {
    auto epic = kineo::load("epic/Animation.json", {.limits = {.parts = 20'000'000}});
}

void limits_2() {
    const kineo::ConfinedFiles mod{"mods/goblin"};
    auto goblin = kineo::load("mods/goblin/goblin.achx", {.files = &mod});
    kineo::Renderer renderer{{.files = &mod}};
}

void opengl_1(const kineo::DrawList& list) {
    auto renderer = kineo::gl::Renderer::create(SDL_GL_GetProcAddress);  // or glfwGetProcAddress
    if (!renderer) return show(renderer.diagnostics());                  // an old context, a missing function, a shader's log

    auto drawn = renderer->render(list, {.size = {640, 480}});           // each frame, over the bound framebuffer
}

void sdl_1(SDL_Renderer* screen, const kineo::DrawList& list) {
    kineo::sdl::Renderer renderer{screen, {.sampling = kineo::Sampling::nearest}};  // screen is an SDL_Renderer*
    // Each frame, between SDL_RenderClear and SDL_RenderPresent:
    const kineo::Result<void> drawn = renderer.render(list);
}

void tweens_1(const kineo::Player& player, kineo::Events& events, kineo::DrawList& list, kineo::World& world,
              kineo::SpriteId sprite) {
    using enum kineo::Property;
    auto hop = kineo::TweenBuilder{
        .keyframes = {{0.2, {{y, -40}}, {kineo::Curve::quadratic, kineo::Easing::out}},
                      {0.5, {{y, 0}}, {kineo::Curve::bounce, kineo::Easing::out}}},
        .relative = true}.build();
    if (!hop) return show(hop.diagnostics());

    kineo::Tweener tweener;                    // one target
    tweener.start(*hop);
    tweener.advance(dt, events);
    list.add(player.pose(), {.position = {100, 80}, .properties = tweener.properties()});

    world.start_tween(sprite, *hop, {.repeat = 3});  // or a sprite of a World, which steps and draws it
}
