#include "image/movie_sink.hpp"

#include <algorithm>
#include <utility>

#include "kineo/io/files.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

/// Rounds frame times to the encoder's delays. Frames accumulate until they last the minimum delay, and the longest of
/// them is shown for that slot. Encoding is one slot behind, since equal frames or a short last frame may extend it.
class RetimedMovie final : public MovieSink {
public:
    RetimedMovie(std::string_view path, std::unique_ptr<MovieEncoder> encoder, Replace replace)
        : path_{path}, replace_{replace}, encoder_{std::move(encoder)}, delays_{encoder_->delays()} {}

    Result<void> add(const Image& frame, Flicks duration) override {
        total_ += duration;
        const std::int64_t end = nearest_tick(total_);
        if (is_none(candidate_) && shown_ == frame) {
            slot_end_ = end;
            return {};
        }
        offer_candidate(frame, duration);
        if (end - slot_end_ < delays_.min_ticks) return {};
        return fill_slot(end);
    }

    Result<void> finish() override {
        if (is_none(shown_)) {
            shown_ = std::move(candidate_);
        } else if (candidate_time_ > Flicks{} && candidate_ != shown_) {
            ++left_out_;
        }
        slot_end_ = std::max<std::int64_t>(nearest_tick(total_), delays_.min_ticks);
        if (Result<void> encoded = encode_slot(); !encoded) return encoded;

        const Result<std::string> bytes = encoder_->finish();
        if (!bytes) return bytes.diagnostics();
        Diagnostics diagnostics = bytes.diagnostics();
        if (left_out_ > 0) {
            const auto shortest = delays_.tick * delays_.min_ticks / std::chrono::milliseconds{1};
            diagnostics.warning({path_}, concat(left_out_, left_out_ == 1 ? " frame was" : " frames were",
                                                " left out: browsers show none for less than ", shortest, " ms"));
        }
        diagnostics.add(write_file(path_, *bytes, replace_).diagnostics());
        return diagnostics;
    }

private:
    [[nodiscard]] static bool is_none(const Image& image) { return image.size().empty(); }

    [[nodiscard]] std::int64_t nearest_tick(Flicks time) const { return (time + delays_.tick / 2) / delays_.tick; }

    void offer_candidate(const Image& frame, Flicks duration) {
        if (candidate_ == frame) {
            candidate_time_ += duration;
            return;
        }
        if (std::min(candidate_time_, duration) > Flicks{}) ++left_out_;
        if (is_none(candidate_) || duration > candidate_time_) {
            candidate_ = frame;
            candidate_time_ = duration;
        }
    }

    Result<void> fill_slot(std::int64_t end) {
        Result<void> encoded;
        if (candidate_ != shown_) {
            if (!is_none(shown_)) encoded = encode_slot();
            shown_ = std::move(candidate_);
            slot_start_ = slot_end_;
        }
        slot_end_ = end;
        candidate_ = {};
        candidate_time_ = {};
        return encoded;
    }

    /// A slot longer than the maximum delay is split into near-equal pieces, so that none is too short.
    Result<void> encode_slot() {
        std::int64_t ticks = slot_end_ - slot_start_;
        for (std::int64_t pieces = (ticks - 1) / delays_.max_ticks + 1; pieces > 0; --pieces) {
            const auto piece = static_cast<int>(ticks / pieces);
            if (Result<void> encoded = encoder_->encode(shown_, piece); !encoded) return encoded;
            ticks -= piece;
        }
        return {};
    }

    std::string path_;
    Replace replace_;
    std::unique_ptr<MovieEncoder> encoder_;
    DelayRange delays_;
    Flicks total_{};
    Image shown_;  ///< In the filled slot.
    std::int64_t slot_start_ = 0;
    std::int64_t slot_end_ = 0;
    Image candidate_;
    Flicks candidate_time_{};
    std::size_t left_out_ = 0;
};

}  // namespace

std::unique_ptr<MovieSink> retimed_movie(std::string_view path, std::unique_ptr<MovieEncoder> encoder,
                                         Replace replace) {
    return std::make_unique<RetimedMovie>(path, std::move(encoder), replace);
}

}  // namespace kineo::detail
