#include <algorithm>
#include <iostream>

#include "art.hpp"
#include "kineo/image/image_file.hpp"

kineo::Image samples::arena::grid(const std::vector<Canvas>& cells, int columns) {
    const auto [width, height] = cells[0].image().size();
    const int count = static_cast<int>(cells.size());
    kineo::Image sheet{{columns * width, count / columns * height}};
    for (int i = 0; i < count; ++i) {
        for (int y = 0; y < height; ++y) {
            std::ranges::copy(cells[i].image().row(y), &sheet.at(i % columns * width, i / columns * height + y));
        }
    }
    return sheet;
}

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        std::cerr << "usage: arena-make-art FOLDER\n";
        return 2;
    }
    const std::string folder = std::string{argv[1]} + '/';

    kineo::Diagnostics diagnostics;
    const auto save = [&](const std::string& name, const kineo::Image& picture) {
        diagnostics.add(kineo::save_png(picture, folder + name).diagnostics());
    };

    namespace arena = samples::arena;
    const arena::Hero hero = arena::hero();
    diagnostics.add(kineo::write_file(folder + "common/hero.kineo.json", hero.sidecar.to_text()).diagnostics());
    save("common/hero.png", hero.picture);
    save("common/slime.png", arena::slime(1));
    save("common/things.png", arena::things());
    save("meadow/meadow.png", arena::meadow());
    save("meadow/tree.png", arena::tree());
    save("cave/cave.png", arena::cave());
    save("cave/crystal.png", arena::crystal());
    save("cave/king.png", arena::slime(2));

    std::cerr << to_string(diagnostics);
    return diagnostics.has_errors() ? 1 : 0;
}
