#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "kineo/image/image_file.hpp"
#include "shell.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {

inline constexpr Color red{255, 0, 0};
inline constexpr Color blue{0, 0, 255};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs the real command in a scratch folder that has a copy of the samples.
class Command : public testing::Test {
protected:
    Command() { std::filesystem::copy(KINEO_SAMPLES, folder.path(), std::filesystem::copy_options::recursive); }

    /// `arguments` are as typed in a shell, and so is any command that it runs `under`.
    Outcome kineo(const std::string& arguments, const std::string& under = "") const {
        const int status = run_in(folder.path(), under + " '" KINEO_COMMAND "'", arguments);
        return {status, text(".out"), text(".err")};
    }

    [[nodiscard]] bool exists(std::string_view name) const { return std::filesystem::exists(folder.path(name)); }
    [[nodiscard]] std::string text(std::string_view name) const { return *read_file(folder.path(name)); }

    [[nodiscard]] Image picture(std::string_view name) const {
        const Result<Image> image = load_image(folder.path(name));
        EXPECT_TRUE(image) << to_string(image.diagnostics());
        return image ? *image : Image{};
    }

    ScratchFolder folder;
};

}  // namespace kineo::test
