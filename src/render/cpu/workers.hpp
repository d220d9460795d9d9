#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kineo/model/parallel.hpp"

namespace kineo::detail {

inline constexpr std::size_t cache_line = 64;

template <class Number>
[[nodiscard]] constexpr Number round_up(Number count, Number unit) {
    return (count + unit - 1) / unit * unit;
}

/// Working memory that only grows.
template <class T>
class ScratchBuffer {
public:
    /// The span is aligned to a cache line, holds old values or zeros, and is valid until the next call.
    [[nodiscard]] std::span<T> take(std::size_t count) {
        const std::size_t needed = count + cache_line / sizeof(T);
        if (memory_.size() < needed) {
            memory_ = std::vector<T>{};  // Frees first, to keep peak memory low.
            memory_.resize(needed + needed / 8);
        }
        void* start = memory_.data();
        std::size_t capacity = memory_.size() * sizeof(T);
        return {static_cast<T*>(std::align(cache_line, 1, start, capacity)), count};
    }

private:
    std::vector<T> memory_;
};

/// Splits a loop across the caller's threads, if it is long enough to be worth it.
class Workers {
public:
    explicit Workers(ParallelFor parallel_for) : parallel_for_{std::move(parallel_for)} {}

    /// Calls `step(i)` for each `i` below `count`. `pixels` estimates the work in one step.
    template <class Step>
    void each(int count, std::size_t pixels, const Step& step) {
        run_jobs(count, jobs_for(count, pixels, 64), [&](int i, std::size_t) { step(i); });
    }

    /// The same with `step(i, buffer)`, where `buffer` has `floats` values and is private to the thread.
    template <class Step>
    void each_with_buffer(int count, std::size_t pixels, std::size_t floats, const Step& step) {
        constexpr std::size_t max_floats = std::size_t{1} << 23;
        const std::size_t capacity = round_up(floats, cache_line / sizeof(float));
        const std::size_t jobs = jobs_for(count, pixels, std::min<std::size_t>(16, max_floats / capacity));
        const std::span<float> buffers = buffers_.take(jobs * capacity);
        run_jobs(count, jobs, [&](int i, std::size_t job) { step(i, buffers.subspan(job * capacity, floats)); });
    }

private:
    [[nodiscard]] std::size_t jobs_for(std::size_t count, std::size_t pixels, std::size_t limit) const {
        constexpr std::size_t min_job_pixels = 16'384;  // A smaller job costs less than waking a thread.
        if (!parallel_for_) return 1;
        return std::max<std::size_t>(1, std::min({count, count * pixels / min_job_pixels, limit}));
    }

    template <class Step>
    void run_jobs(std::size_t count, std::size_t jobs, const Step& step) const {
        const auto run = [&](std::size_t job) {
            const auto end = static_cast<int>(count * (job + 1) / jobs);
            for (auto i = static_cast<int>(count * job / jobs); i < end; ++i) step(i, job);
        };
        if (jobs == 1) return run(0);
        parallel_for_(jobs, std::cref(run));  // By reference, std::function does not allocate.
    }

    ParallelFor parallel_for_;
    ScratchBuffer<float> buffers_;
};

}  // namespace kineo::detail
