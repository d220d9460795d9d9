#include <fmt/format.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "kineo/image/movie.hpp"
#include "paths.hpp"
#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

using cli::native;
using cli::to_utf8;

void choose_format(std::string& path) {
    struct Choice {
        const char* name;
        const char* extension;
        const char* tip;
    };
    constexpr std::array choices{Choice{"GIF", ".gif", "256 colours, and no partial transparency"},
                                 Choice{"WebP", ".webp", "Every pixel exactly"},
                                 Choice{"PNGs", ".png", "A numbered file for each frame"}};
    caption("Format", em(7.5F));
    for (const auto& [name, extension, tip] : choices) {
        if (toggle(name, movie_format(path) == movie_format(fmt::format("a{}", extension)), tip))
            path = to_utf8(native(path).replace_extension(extension));
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void choose_picture(ExportSettings& settings) {
    caption("Scale", em(7.5F));
    for (const float scale : {0.25F, 0.5F, 1.F, 2.F, 3.F, 4.F, 8.F}) {
        if (toggle(fmt::format("{:g}×", scale).c_str(), scale == settings.scale, "")) settings.scale = scale;
        ImGui::SameLine();
    }
    ImGui::NewLine();

    caption("Background", em(7.5F));
    Color& color = settings.background;
    if (toggle("Clear", color.a == 0, "")) color.a = 0;
    ImGui::SameLine();
    if (toggle("Colour", color.a > 0, "")) color.a = 255;
    if (color.a == 0) return;
    ImGui::SameLine();
    ImVec4 rgb = ImColor{color.r, color.g, color.b};
    if (!ImGui::ColorEdit3("##colour", &rgb.x, ImGuiColorEditFlags_NoInputs)) return;
    const auto byte = [](float level) { return static_cast<std::uint8_t>(std::lround(255 * level)); };
    color = {byte(rgb.x), byte(rgb.y), byte(rgb.z)};
}

void draw_form(Workspace& work) {
    ExportSettings& settings = work.export_settings;
    caption("File", em(7.5F));
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(26));
    text_field("##path", "", settings.path, work.window);
    const bool entered = std::exchange(work.confirming, false);
    choose_format(settings.path);
    choose_picture(settings);

    const std::optional<MovieFormat> format = movie_format(settings.path);
    const bool numbered = format == MovieFormat::pngs;
    const bool taken = !numbered && disk().kind(settings.path) != Files::Kind::missing;
    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    if (!format)
        label("The name must end in .gif, .webp or .png.", theme::warning);
    else if (taken)
        label("There is a file of that name.", theme::warning);
    else
        label(numbered ? "Earlier exports of the same numbers are replaced." : "", theme::dim);

    align_right(2 * em(5) + ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::Button("Cancel", {em(5), 0})) work.dialog = Dialog::none;
    ImGui::SameLine();
    ImGui::BeginDisabled(!format);
    // Only a click replaces a file.
    if (ImGui::Button(taken ? "Replace" : "Export", {em(5), 0}) || (entered && format && !taken)) {
        settings.replace = taken ? Replace::any : Replace::marked;
        work.running_export.emplace(work.session, settings);
    }
    ImGui::EndDisabled();
}

}  // namespace

void open_export(Workspace& work) {
    if (work.session.main_file() == nullptr) return;
    // The folder and the format are those of last time.
    std::error_code ignored;
    const std::filesystem::path last = work.export_settings.path.empty()
                                           ? std::filesystem::current_path(ignored) / "a.gif"
                                           : native(work.export_settings.path);
    work.export_settings.path = to_utf8(last.parent_path() / native(export_stem(work.session)) += last.extension());
    work.action_diagnostics = {};
    work.confirming = false;
    work.dialog = Dialog::exporting;
}

void draw_export(Workspace& work) {
    heading("Export");
    if (!work.running_export) return draw_form(work);
    Export& running = *work.running_export;
    ImGui::ProgressBar(running.progress(), {em(28), 0});
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) work.dialog = Dialog::none;
    if (!running.done()) return;
    const Result<void> outcome = running.finish();
    work.action_diagnostics = outcome.diagnostics();
    work.status_text = fmt::format("{} {}", outcome ? "Exported" : "Could not export", running.path());
    work.running_export.reset();
    work.dialog = Dialog::none;
}

}  // namespace kineo::viewer
