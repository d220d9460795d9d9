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
volatile std::sig_atomic_t pending_signal = 0;

void record_signal(int signal) { pending_signal = signal; }

}  // namespace

DeferredInterruption::DeferredInterruption() : previous_(signals.size()) {
    for (std::size_t i = 0; i < signals.size(); ++i) {
        previous_[i] = std::signal(signals[i], record_signal);
        // Keeps an ignored signal ignored: a shell ignores Ctrl+C for its background jobs.
        if (previous_[i] == SIG_IGN) std::signal(signals[i], SIG_IGN);
    }
}

DeferredInterruption::~DeferredInterruption() {
    for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals[i], previous_[i]);
    // A shell stops a loop only if the program dies from the signal, not if it exits.
    if (pending_signal != 0) std::raise(pending_signal);
}

void DeferredInterruption::check() {
    if (pending_signal != 0) throw Failure{};
}

}  // namespace kineo::cli
