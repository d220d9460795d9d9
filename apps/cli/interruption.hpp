#pragma once

#include <vector>

namespace kineo::cli {

/// Delays the signals that would end the program, so that files can be finished or removed. The destructor raises a
/// pending one.
class DeferredInterruption {
public:
    DeferredInterruption();
    DeferredInterruption(const DeferredInterruption&) = delete;
    DeferredInterruption& operator=(const DeferredInterruption&) = delete;
    ~DeferredInterruption();

    /// Throws a `Failure` if a signal is pending.
    static void check();

private:
    using Handler = void (*)(int);
    std::vector<Handler> previous_;
};

}  // namespace kineo::cli
