#include "parse/json_builder.hpp"

#include <gtest/gtest.h>

namespace kineo::detail {
namespace {

TEST(JsonBuilder, WritesMembersInOrderWithShortNumbers) {
    JsonBuilder json{{"z", 2.0}, {"float", 0.1F}, {"text", "a\"\n\xFF"}, {"none", JsonBuilder::array()}};
    json["list"].push_back(Size{3, 4});
    json["z"] = true;
    EXPECT_EQ(json.with_mark().to_text(), R"({
  "generator": "Written by kineo",
  "z": true,
  "float": 0.1,
  "text": "a\"\n)"
                                          "\xEF\xBF\xBD"
                                          R"(",
  "none": [],
  "list": [
    {
      "w": 3,
      "h": 4
    }
  ]
}
)");
    EXPECT_EQ(JsonBuilder(2.0).to_text(), "2\n");
}

TEST(JsonBuilder, ACopyKeepsFractionsAndTheLastOfARepeatedKey) {
    const auto document = JsonDocument::parse(R"({"a": 1, "b": 1e2, "c": null, "a": 18446744073709551615})", "", {});
    EXPECT_EQ(JsonBuilder::copy_of(JsonValue{document}).to_text(),
              "{\n  \"a\": 18446744073709551615,\n  \"b\": 100.0,\n  \"c\": null\n}\n");
}

}  // namespace
}  // namespace kineo::detail
