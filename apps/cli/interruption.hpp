#pragma once

#include <vector>

namespace kineo::cli {

/// While it lives, the signals that would end the program wait, so that files can be finished or removed. One that came
/// takes effect as it is destroyed.
class DeferredInterruption {
public:
    DeferredInterruption();
    DeferredInterruption(const DeferredInterruption&) = delete;
    DeferredInterruption& operator=(const DeferredInterruption&) = delete;
    ~DeferredInterruption();

    /// Throws a `Failure` if a signal is waiting.
    static void check();

private:
    using Handler = void (*)(int);
    std::vector<Handler> previous_;
};

}  // namespace kineo::cli
