#include "interruption.hpp"

#include <array>
#include <csignal>

#include "console.hpp"

namespace kineo::cli {
namespace {

#ifdef _WIN32
constexpr std::array signals{SIGINT, SIGTERM};
#else
constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXCPU};
#endif
volatile std::sig_atomic_t waiting = 0;

void remember(int signal) { waiting = signal; }

}  // namespace

DeferredInterruption::DeferredInterruption() : previous_(signals.size()) {
    for (std::size_t i = 0; i < signals.size(); ++i) {
        previous_[i] = std::signal(signals[i], remember);
        // A shell has its background jobs ignore Ctrl+C.
        if (previous_[i] == SIG_IGN) std::signal(signals[i], SIG_IGN);
    }
}

DeferredInterruption::~DeferredInterruption() {
    for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals[i], previous_[i]);
    // Dying of the signal, not exiting, is what stops a shell's loop.
    if (waiting != 0) std::raise(waiting);
}

void DeferredInterruption::check() {
    if (waiting != 0) throw Failure{};
}

}  // namespace kineo::cli
