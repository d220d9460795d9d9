#include "image/paced_movie.hpp"

#include <algorithm>
#include <utility>

#include "kineo/io/files.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

/// Frames compete for the next slot until it is long enough to state; the longest of them then fills it.
/// A filled slot waits to be encoded, since equal frames and a last short one may still lengthen it.
class PacedMovie final : public MovieSink {
public:
    PacedMovie(std::string_view path, std::unique_ptr<MovieEncoder> encoder, Replace replace)
        : path_{path}, replace_{replace}, encoder_{std::move(encoder)}, delays_{encoder_->delays()} {}

    Result<void> add(const Image& frame, Flicks duration) override {
        total_ += duration;
        const std::int64_t end = nearest_tick(total_);
        if (is_none(contender_) && shown_ == frame) {
            slot_end_ = end;
            return {};
        }
        compete(frame, duration);
        if (end - slot_end_ < delays_.fewest_ticks) return {};
        return fill_slot(end);
    }

    Result<void> finish() override {
        if (is_none(shown_)) {
            shown_ = std::move(contender_);
        } else if (contender_time_ > Flicks{} && contender_ != shown_) {
            ++left_out_;
        }
        slot_end_ = std::max<std::int64_t>(nearest_tick(total_), delays_.fewest_ticks);
        if (Result<void> encoded = encode_slot(); !encoded) return encoded;

        const Result<std::string> bytes = encoder_->finish();
        if (!bytes) return bytes.diagnostics();
        Diagnostics diagnostics = bytes.diagnostics();
        if (left_out_ > 0) {
            const auto shortest = delays_.tick * delays_.fewest_ticks / std::chrono::milliseconds{1};
            diagnostics.warning({path_}, concat(left_out_, left_out_ == 1 ? " frame was" : " frames were",
                                                " left out: browsers show none for less than ", shortest, " ms"));
        }
        diagnostics.add(write_file(path_, *bytes, replace_).diagnostics());
        return diagnostics;
    }

private:
    [[nodiscard]] static bool is_none(const Image& image) { return image.size().empty(); }

    [[nodiscard]] std::int64_t nearest_tick(Flicks time) const { return (time + delays_.tick / 2) / delays_.tick; }

    void compete(const Image& frame, Flicks duration) {
        if (contender_ == frame) {
            contender_time_ += duration;
            return;
        }
        if (std::min(contender_time_, duration) > Flicks{}) ++left_out_;
        if (is_none(contender_) || duration > contender_time_) {
            contender_ = frame;
            contender_time_ = duration;
        }
    }

    Result<void> fill_slot(std::int64_t end) {
        Result<void> encoded;
        if (contender_ != shown_) {
            if (!is_none(shown_)) encoded = encode_slot();
            shown_ = std::move(contender_);
            slot_start_ = slot_end_;
        }
        slot_end_ = end;
        contender_ = {};
        contender_time_ = {};
        return encoded;
    }

    /// A slot too long to state is cut into near-equal pieces, so that none is too short.
    Result<void> encode_slot() {
        std::int64_t ticks = slot_end_ - slot_start_;
        for (std::int64_t pieces = (ticks - 1) / delays_.most_ticks + 1; pieces > 0; --pieces) {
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
    Image contender_;
    Flicks contender_time_{};
    std::size_t left_out_ = 0;
};

}  // namespace

std::unique_ptr<MovieSink> paced_movie(std::string_view path, std::unique_ptr<MovieEncoder> encoder, Replace replace) {
    return std::make_unique<PacedMovie>(path, std::move(encoder), replace);
}

}  // namespace kineo::detail
