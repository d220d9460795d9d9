#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <iostream>

#include "kineo/kineo.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {

inline void show(const Diagnostics& diagnostics) { EXPECT_EQ(to_string(diagnostics), ""); }

/// The game around the manual's snippets. It runs in a folder that has the samples, both loose and in `samples`.
class Manual : public testing::Test {
protected:
    Manual() {
        copy_samples_to(".");
        copy_samples_to("samples");
        std::filesystem::current_path(folder.path());
    }
    ~Manual() override {
        std::error_code ignored;
        std::filesystem::current_path(started_in_, ignored);
    }

    void copy_samples_to(std::string_view name) const {
        std::filesystem::create_directories(folder.path(name));
        std::filesystem::copy(KINEO_SAMPLES, folder.path(name), std::filesystem::copy_options::recursive);
    }

    static Asset loaded(std::string_view path) {
        const Result<Asset> asset = load(path);
        show(asset.diagnostics());
        return asset ? *asset : Asset{};
    }

    ScratchFolder folder;

private:
    std::filesystem::path started_in_ = std::filesystem::current_path();
};

}  // namespace kineo::test
