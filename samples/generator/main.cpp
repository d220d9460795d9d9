#include <iostream>

#include "kineo/image/picture.hpp"
#include "sheet.hpp"

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-' || argv[1][0] == '\0') {
        std::cerr << "usage: kineo-make-samples FOLDER\n";
        return 2;
    }
    const std::string folder = std::string{argv[1]} + '/';

    kineo::Diagnostics diagnostics;
    const auto save = [&](const samples::Sheet& sheet, const char* extension, const std::string& text) {
        diagnostics.add(kineo::save_png(sheet.picture(), folder + sheet.name + ".png").diagnostics());
        diagnostics.add(kineo::write_file(folder + sheet.name + extension, text).diagnostics());
    };
    const samples::Sheet hero = samples::hero_sheet();
    const samples::Sheet slime = samples::slime_sheet();
    const samples::Sheet coin = samples::coin_sheet();
    save(hero, ".achx", hero.achx());
    save(slime, ".json", slime.bank());
    save(coin, ".achj", coin.achj());

    std::cerr << to_string(diagnostics);
    return diagnostics.has_errors() ? 1 : 0;
}
