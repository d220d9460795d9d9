#include "kineo/image/image_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/encode.h>
#include <zlib.h>

#include <map>

#include "support/scratch_folder.hpp"

namespace kineo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string bytes_of(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

std::string big_endian(std::size_t value) {
    return bytes_of({static_cast<int>(value >> 24), static_cast<int>(value >> 16), static_cast<int>(value >> 8),
                     static_cast<int>(value)});
}

std::string patched(std::string bytes, std::size_t offset, std::initializer_list<int> values) {
    return bytes.replace(offset, values.size(), bytes_of(values));
}

std::string chunk(const std::string& name, const std::string& body) {
    const std::string both = name + body;
    return big_endian(body.size()) + both +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(both.data()), both.size()));
}

struct Png {
    Size size{2, 1};
    int depth = 8;
    int type = 0;
    int interlaced = 0;
    std::string chunks{};
    std::string rows{};  ///< Each begins with its filter.

    [[nodiscard]] std::string bytes() const {
        std::string packed(compressBound(rows.size()), '\0');
        uLongf length = packed.size();
        compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(rows.data()),
                 rows.size());
        const std::string header =
            big_endian(size.width) + big_endian(size.height) + bytes_of({depth, type, 0, 0, interlaced});
        return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + chunks + chunk("IDAT", packed.substr(0, length)) +
               chunk("IEND", "");
    }
};

std::vector<Color> pixels_of(const std::string& bytes) {
    const Result<Image> image = decode_image(bytes, "p");
    EXPECT_EQ(to_string(image.diagnostics()), "");
    return image ? std::vector<Color>{image->pixels().begin(), image->pixels().end()} : std::vector<Color>{};
}

Diagnostic refusal(const std::string& bytes, const Limits& limits = {}) {
    const Result<Image> image = decode_image(bytes, "p", limits);
    return image ? Diagnostic{Severity::warning, {"p"}, "it loaded"} : image.diagnostics()[0];
}

Image gradient(bool opaque) {
    Image image{{19, 11}};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.at(x, y) = {static_cast<std::uint8_t>(x / 4 * 8), static_cast<std::uint8_t>(y * 9), 200,
                              static_cast<std::uint8_t>(opaque ? 255 : y * 25)};
        }
    }
    return image;
}

template <class Write, class... Options>
std::string through_stb(Write write, const Image& image, Options... options) {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    write(append, &bytes, image.width(), image.height(), 4, image.pixels().data(), options...);
    return bytes;
}

std::string jpeg() { return through_stb(stbi_write_jpg_to_func, gradient(true), 100); }

/// Two pixels wide and two high, from the top, with a palette of red and blue.
std::string paletted_bmp() {
    return "BM" + bytes_of({70, 0, 0, 0, 0, 0, 0, 0, 62, 0, 0, 0}) +
           bytes_of({40, 0, 0, 0, 2, 0, 0, 0, -2, -1, -1, -1, 1, 0, 8, 0}) + std::string(24, '\0') +
           bytes_of({0, 0, 255, 0, 255, 0, 0, 0}) + bytes_of({0, 1, 0, 0, 1, 1, 0, 0});
}

/// Red, then blue, not compressed.
std::string plain_tga() {
    return bytes_of({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, 0, 0, 255, 255, 0, 0});
}

std::map<std::string, std::string> one_of_each() {
    return {{"PNG", *encode_png(gradient(false))},
            {"JPEG", jpeg()},
            {"BMP", through_stb(stbi_write_bmp_to_func, gradient(false))},
            {"TGA", through_stb(stbi_write_tga_to_func, gradient(false))}};
}

constexpr Color red{255, 0, 0};
constexpr Color blue{0, 0, 255};
constexpr Color grey(std::uint8_t level, std::uint8_t alpha = 255) { return {level, level, level, alpha}; }

TEST(Png, ReadsEveryColourType) {
    EXPECT_THAT(pixels_of(Png{.depth = 1, .rows = bytes_of({0, 0x80})}.bytes()), ElementsAre(grey(255), grey(0)));
    EXPECT_THAT(pixels_of(Png{.depth = 4, .rows = bytes_of({0, 0x1E})}.bytes()), ElementsAre(grey(17), grey(238)));
    EXPECT_THAT(pixels_of(Png{.type = 4, .rows = bytes_of({0, 9, 8, 7, 0})}.bytes()),
                ElementsAre(grey(9, 8), grey(7, 0)));
    EXPECT_THAT(pixels_of(Png{.type = 2, .rows = bytes_of({0, 1, 2, 3, 4, 5, 6})}.bytes()),
                ElementsAre(Color{1, 2, 3}, Color{4, 5, 6}));
    const Png deep{.size = {1, 1}, .depth = 16, .type = 6, .rows = bytes_of({0, 255, 255, 128, 128, 0, 200, 64, 64})};
    EXPECT_THAT(pixels_of(deep.bytes()), ElementsAre(Color{255, 128, 1, 64}));
}

TEST(Png, HonoursTransparencyChunks) {
    const Png paletted{.depth = 2,
                       .type = 3,
                       .chunks = chunk("PLTE", bytes_of({255, 0, 0, 0, 0, 255})) + chunk("tRNS", bytes_of({40})),
                       .rows = bytes_of({0, 0b0100'0000})};
    EXPECT_THAT(pixels_of(paletted.bytes()), ElementsAre(blue, Color{255, 0, 0, 40}));

    const Png keyed{.depth = 16, .chunks = chunk("tRNS", bytes_of({9, 9})), .rows = bytes_of({0, 9, 9, 9, 10})};
    EXPECT_THAT(pixels_of(keyed.bytes()), ElementsAre(grey(9, 0), grey(9)));
}

TEST(Png, ReadsInterlacedPasses) {
    const Png png{.size = {2, 2}, .interlaced = 1, .rows = bytes_of({0, 1, 0, 2, 0, 3, 4})};
    EXPECT_THAT(pixels_of(png.bytes()), ElementsAre(grey(1), grey(2), grey(3), grey(4)));
}

TEST(Png, IgnoresGammaAndBrokenProfilesInSilence) {
    const Png png{.chunks = chunk("gAMA", big_endian(100'000)) + chunk("iCCP", "x") + chunk("tRNS", "x"),
                  .rows = bytes_of({0, 60, 128})};
    testing::internal::CaptureStderr();
    EXPECT_THAT(pixels_of(png.bytes()), ElementsAre(grey(60), grey(128)));
    EXPECT_THAT(refusal(patched(png.bytes(), 24, {4})).message, HasSubstr("CRC"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Png, SavesAndLoadsTheSamePixels) {
    const test::ScratchFolder folder;
    ASSERT_TRUE(save_png(gradient(false), folder.path("a.png")));
    EXPECT_TRUE(*load_image(folder.path("a.png")) == gradient(false));
    EXPECT_THAT(to_string(save_png({}, folder.path("b.png")).diagnostics()),
                HasSubstr("b.png: error: cannot encode a PNG: the picture has no pixels"));
    EXPECT_EQ(load_image(folder.path("b.png")).diagnostics()[0].cause, Cause::file_access);
}

TEST(Pictures, EachFormatGivesItsSizeAndPixels) {
    for (const auto& [format, bytes] : one_of_each()) {
        SCOPED_TRACE(format);
        EXPECT_EQ(*decode_image_size(bytes, "p"), (Size{19, 11}));
        const bool lossy = format == "JPEG";
        const Image expected = gradient(lossy);
        const std::vector<Color> pixels = pixels_of(bytes);
        ASSERT_EQ(pixels.size(), expected.pixels().size());
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
                ASSERT_NEAR(pixels[i].*channel, expected.pixels()[i].*channel, lossy ? 4 : 0);
            }
        }
    }
}

TEST(Pictures, FollowsTheStatedDirectionOfRowsAndColumns) {
    EXPECT_EQ(*decode_image_size(paletted_bmp(), "p"), (Size{2, 2}));
    EXPECT_THAT(pixels_of(paletted_bmp()), ElementsAre(red, blue, blue, blue));
    EXPECT_THAT(pixels_of(plain_tga()), ElementsAre(red, blue));
    EXPECT_THAT(pixels_of(patched(plain_tga(), 17, {0x10})), ElementsAre(blue, red));
}

TEST(Pictures, OtherFilesAreOfUnknownFormat) {
    std::string little_utf16;
    std::string big_utf16;
    for (const char letter : std::string_view{"{\n        \"id\": \"this begins much as a TGA does\"\n}"}) {
        little_utf16 += {letter, '\0'};
        big_utf16 += {'\0', letter};
    }
    const std::string cursor = bytes_of({0, 0, 2, 0, 1, 0, 32, 32, 0, 0, 0, 0, 5, 0, 5, 0, 32, 0});
    for (const std::string& bytes : std::vector<std::string>{
             "", R"({"animations": [], "id": "hero"})", "<?xml version=\"1.0\"?><a/>", "BMX riders, a sprite sheet",
             little_utf16, big_utf16, "\xFF\xFE" + little_utf16, cursor, std::string(100, '\0'), "P5 1 1 255 x",
             "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\nxxxx"}) {
        EXPECT_EQ(refusal(bytes).cause, Cause::unknown_format) << bytes;
    }
}

TEST(Pictures, EveryCutIsAnError) {
    auto files = one_of_each();
    files["plain TGA"] = plain_tga();
    for (const auto& [format, bytes] : files) {
        for (std::size_t length = 18; length < bytes.size(); ++length) {
            ASSERT_THAT(to_string(refusal(bytes.substr(0, length))), HasSubstr("cut short")) << format << length;
        }
    }
    EXPECT_EQ(to_string(refusal(files["BMP"].substr(0, 200))),
              "p: error: cannot decode the BMP: the file is cut short");
}

TEST(Pictures, DamageGivesAnErrorOrAPictureOfTheMeasuredSize) {
    constexpr Limits limits{.image_pixels = 10'000};
    for (const auto& [format, bytes] : one_of_each()) {
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            for (const int flip : {0x01, 0x10, 0xFF}) {
                const std::string damaged = patched(bytes, at, {bytes[at] ^ flip});
                if (const Result<Image> image = decode_image(damaged, "p", limits)) {
                    ASSERT_EQ(image->size(), *decode_image_size(damaged, "p", limits)) << format << at;
                } else {
                    ASSERT_EQ(image.diagnostics()[0].place.file, "p") << format << at;
                }
            }
        }
    }
}

TEST(Pictures, NamesWhatIsWrongWithABmp) {
    EXPECT_THAT(refusal(patched(paletted_bmp(), 62, {2})).message, HasSubstr("colour 2 is not in its palette"));
    EXPECT_THAT(refusal(patched(paletted_bmp(), 30, {1})).message, HasSubstr("compression is not supported"));
    EXPECT_THAT(refusal(patched(paletted_bmp(), 28, {7})).message, HasSubstr("7 bits"));
    EXPECT_THAT(refusal(patched(paletted_bmp(), 14, {12})).message, HasSubstr("header of 12 bytes"));
    EXPECT_THAT(refusal(patched(paletted_bmp(), 10, {20})).message, HasSubstr("inside its header"));
    EXPECT_THAT(refusal(patched(paletted_bmp(), 18, {0})).message, HasSubstr("0 x 2 pixels"));
}

TEST(Pictures, NamesWhatIsWrongWithAJpeg) {
    const std::string good = jpeg();
    const std::size_t frame = good.find("\xFF\xC0");
    const std::size_t tables = good.find("\xFF\xC4");
    const std::size_t scan = good.find("\xFF\xDA");
    EXPECT_THAT(refusal(patched(good, tables + 20, {255})).message, HasSubstr("Huffman table"));
    EXPECT_THAT(refusal(patched(good, scan + 6, {0x33})).message, HasSubstr("table 0x03 was not defined"));
    EXPECT_THAT(refusal(patched(good, scan + 5, {9})).message, HasSubstr("component ID 9"));
    EXPECT_THAT(refusal(patched(good, frame + 1, {0xC5})).message, HasSubstr("Unsupported JPEG process"));
    EXPECT_THAT(refusal(good.substr(0, scan) + "\xFF\xD9").message, HasSubstr("missing SOS"));

    std::string many_scans = good.substr(0, scan);
    for (int i = 0; i < 101; ++i) many_scans += good.substr(scan, 14);
    const Size size = *decode_image_size(good, "p");
    const Limits just_fits{.image_pixels = static_cast<std::size_t>(size.width) * size.height};
    EXPECT_THAT(refusal(many_scans + "\xFF\xD9", just_fits).message, HasSubstr("scans come to more than 32 times"));
    EXPECT_THAT(refusal(many_scans + "\xFF\xD9").message, testing::Not(HasSubstr("scans")));

    const std::string restart_after_each_block{"\xFF\xDD\0\4\0\1", 6};
    const std::string wider = patched(good, frame + 8, {200});
    EXPECT_THAT(refusal(std::string{wider}.insert(scan, restart_after_each_block)).message,
                HasSubstr("instead of RST0"));
}

TEST(Pictures, ChecksLimitsFromTheHeader) {
    for (const auto& [format, bytes] : one_of_each()) {
        EXPECT_TRUE(decode_image(bytes, "p", {.image_pixels = 209})) << format;
        EXPECT_EQ(refusal(bytes, {.image_pixels = 208}).cause, Cause::over_limit) << format;
    }
    for (const Size size : {Size{32'768, 1}, Size{1, 32'768}, Size{8193, 8192}, Size{-1, -1}}) {
        EXPECT_EQ(refusal(Png{.size = size}.bytes()).cause, Cause::over_limit);
    }
    EXPECT_EQ(*decode_image_size(Png{.size = {32'767, 2}}.bytes(), "p"), (Size{32'767, 2}));
}

struct OneFile : Files {
    explicit OneFile(std::string content) : bytes{std::move(content)} {}

    [[nodiscard]] Kind kind(std::string_view) const override { return Kind::file; }
    [[nodiscard]] std::vector<std::string> list(std::string_view) const override { return {}; }
    [[nodiscard]] Result<std::string> read(std::string_view, std::size_t max_bytes) const override {
        bytes_read += std::min(max_bytes, bytes.size());
        return bytes.substr(0, max_bytes);
    }

    std::string bytes;
    mutable std::size_t bytes_read = 0;
};

TEST(Pictures, ReadsOnlyAsFarAsTheSize) {
    const std::string rest(1'000'000, 'x');
    const OneFile png{*encode_png(gradient(false)) + rest};
    EXPECT_EQ(*load_image_size("p", png), (Size{19, 11}));
    EXPECT_LE(png.bytes_read, 1024);

    const std::string camera_data = "\xFF\xE1\xFF\xFF" + std::string(0xFFFD, '\xFF');
    const OneFile photo{jpeg().insert(2, camera_data) + rest};
    EXPECT_EQ(*load_image_size("p", photo), (Size{19, 11}));
    EXPECT_LT(photo.bytes_read, rest.size());

    EXPECT_EQ(load_image_size("p", photo, {.file_bytes = 50'000}).diagnostics()[0].cause, Cause::over_limit);
    EXPECT_THAT(to_string(load_image_size("p", OneFile{photo.bytes.substr(0, 5000)}).diagnostics()),
                HasSubstr("cut short"));
}

TEST(Picture, ReadsAStillWebp) {
    Image image{{2, 1}, {10, 20, 30, 40}};
    image.at(1, 0) = {200, 100, 50};
    std::uint8_t* encoded = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(&image.pixels()[0].r, 2, 1, 8, &encoded);
    const std::string bytes(encoded, encoded + length);
    WebPFree(encoded);

    EXPECT_TRUE(*decode_image(bytes, "a.webp") == image);
    EXPECT_THAT(to_string(decode_image(bytes.substr(0, 26), "a.webp").diagnostics()), HasSubstr("cut short"));
}

std::string exif(int orientation) {
    return "II" + bytes_of({42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0, 0, 0, 0, 0});
}

TEST(Orientation, EachOfTheEightStandsUpright) {
    const std::vector<std::vector<int>> upright{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                                {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const std::string bytes =
            Png{.size = {3, 2}, .chunks = chunk("eXIf", exif(orientation)), .rows = bytes_of({0, 1, 2, 3, 0, 4, 5, 6})}
                .bytes();
        std::vector<int> levels;
        for (const Color pixel : pixels_of(bytes)) levels.push_back(pixel.r);
        EXPECT_EQ(levels, upright[orientation - 1]) << orientation;
        EXPECT_EQ(*decode_image_size(bytes, "p"), (orientation > 4 ? Size{2, 3} : Size{3, 2}));
    }
}

TEST(Orientation, AJpegIsTurnedAndDamagedExifIsIgnored) {
    const auto with = [](const std::string& data) {
        return jpeg().insert(
            2, bytes_of({0xFF, 0xE1, 0, static_cast<int>(data.size()) + 8}) + "Exif" + bytes_of({0, 0}) + data);
    };
    const Image stored = *decode_image(jpeg(), "p");
    const Image turned = *decode_image(with(exif(6)), "p");
    ASSERT_EQ(turned.size(), (Size{11, 19}));
    EXPECT_EQ(turned.at(10, 18), stored.at(18, 0));
    EXPECT_EQ(*decode_image(with(exif(6).substr(0, 15)), "p"), stored);
}

TEST(Decoding, SharesNoStateWithAGamesStb) {
    for (const auto& [format, bytes] : one_of_each()) {
        const std::vector<Color> before = pixels_of(bytes);
        stbi_set_flip_vertically_on_load(1);
        EXPECT_EQ(pixels_of(bytes), before) << format;
        stbi_set_flip_vertically_on_load(0);
    }
}

}  // namespace
}  // namespace kineo
