#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "kineo/tween/tween_runs.hpp"
#include "model/saved_bytes.hpp"

// Saves the runs of any number of targets, with the tweens that they play. A tween is written once, however many runs
// share it, so targets must be read in the order that they were written. Other bytes may come between them.
namespace kineo::detail {

/// What is saved of one target.
struct TweenState {
    TweenRuns runs{};         ///< Its time scale is not saved.
    Properties properties{};  ///< Without shakes.
};

class TweenWriter {
public:
    /// Writes the version.
    explicit TweenWriter(ByteWriter& out);

    void put(const TweenRuns& runs, const Properties& properties);
    [[nodiscard]] ByteWriter& bytes() const { return *out_; }

private:
    void put_run(const TweenRun& run);

    ByteWriter* out_;
    std::map<std::string, std::uint32_t> numbers_;  ///< Of the tweens written so far, by their bytes.
};

/// Safe on any bytes, and takes memory in proportion to them. It reports through the `ByteReader`.
class TweenReader {
public:
    /// Reads the version. A run whose tween is like one of `known` shares that; before version 3 there must be one.
    explicit TweenReader(ByteReader& in, std::span<const Tween> known = {});

    /// The result is usable only if the bytes are still ok.
    [[nodiscard]] TweenState get();
    [[nodiscard]] ByteReader& bytes() const { return *in_; }

private:
    [[nodiscard]] TweenRun get_run();
    [[nodiscard]] Tween get_tween(std::uint64_t key, TweenId run);

    ByteReader* in_;
    std::uint32_t version_;
    std::map<std::uint64_t, Tween> known_;  ///< By fingerprint.
    std::vector<Tween> tweens_;             ///< Those read so far.
};

}  // namespace kineo::detail
