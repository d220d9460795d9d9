#include <iostream>

#include "kineo/image/image_file.hpp"
#include "rig.hpp"
#include "sheet.hpp"
#include "skeleton.hpp"
#include "smooth.hpp"

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        std::cerr << "usage: kineo-make-samples FOLDER\n";
        return 2;
    }
    const std::string folder = std::string{argv[1]} + '/';

    kineo::Diagnostics diagnostics;
    const auto save_picture = [&](const std::string& name, const kineo::Image& picture) {
        diagnostics.add(kineo::save_png(picture, folder + name).diagnostics());
    };
    const auto save_text = [&](const std::string& name, const std::string& text) {
        diagnostics.add(kineo::write_file(folder + name, text).diagnostics());
    };

    const samples::Sheet hero = samples::hero_sheet();
    const samples::Sheet slime = samples::slime_sheet();
    const samples::Sheet coin = samples::coin_sheet();
    for (const samples::Sheet* sheet : {&hero, &slime, &coin}) save_picture(sheet->name + ".png", sheet->picture());
    save_text("hero.achx", hero.achx());
    save_text("slime.json", slime.bank());
    save_text("coin.achj", coin.achj());

    const samples::Atlas fox = samples::rig::fox();
    const samples::Spritemap spritemap = fox.spritemap();
    save_text("fox-rig/Animation.json", fox.animation());
    save_text("fox-rig/spritemap1.json", spritemap.json);
    save_picture("fox-rig/spritemap1.png", spritemap.picture);

    const samples::skeleton::Skeleton skeleton = samples::skeleton::fox();
    const samples::skeleton::Page page = skeleton.page("fox.png");
    save_text("fox-skeleton/fox.json", skeleton.json());
    save_text("fox-skeleton/fox.atlas", page.atlas);
    save_picture("fox-skeleton/fox.png", page.picture);

    save_picture("story/background/dusk.png", samples::dusk());

    std::cerr << to_string(diagnostics);
    return diagnostics.has_errors() ? 1 : 0;
}
