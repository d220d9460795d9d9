#include "capi/call.hpp"

#include <exception>
#include <new>
#include <utility>
#include <vector>

#include "kineo/model/thread_scratch.hpp"
#include "kineo/version.hpp"

namespace kineo::capi {
namespace {

struct Rejection {
    kineo_status status;
    std::string message;
};

struct Report {
    Diagnostics diagnostics;
    std::vector<kineo_diagnostic> entries;
    std::string message;
};

/// Null if the last call had nothing to say, so that such a call only writes this.
thread_local const Report* current_report = nullptr;
thread_local bool ran_out_of_memory = false;
constexpr kineo_diagnostic out_of_memory{KINEO_OUT_OF_MEMORY, 0, "", "", "out of memory"};

kineo_status status_of(Cause cause) {
    switch (cause) {
        case Cause::unknown_format: return KINEO_UNKNOWN_FORMAT;
        case Cause::file_access: return KINEO_FILE_ACCESS;
        case Cause::over_limit: return KINEO_OVER_LIMIT;
        default: return KINEO_BAD_DATA;
    }
}

/// Errors have the status `forced`, unless that is `KINEO_OK`.
kineo_status store_report(const Diagnostics& diagnostics, kineo_status forced) {
    clear_report();
    if (diagnostics.empty()) return KINEO_OK;
    auto& stored = detail::thread_scratch<Report>();
    stored.diagnostics = diagnostics;
    stored.message = to_string(diagnostics);
    stored.entries.clear();
    kineo_status first = KINEO_OK;
    for (const Diagnostic& diagnostic : stored.diagnostics) {
        kineo_status status = KINEO_OK;
        if (diagnostic.severity == Severity::error) status = forced != KINEO_OK ? forced : status_of(diagnostic.cause);
        if (first == KINEO_OK) first = status;
        const Place& place = diagnostic.place;
        stored.entries.push_back(
            {status, place.line, place.file.c_str(), place.path.c_str(), diagnostic.message.c_str()});
    }
    current_report = &stored;
    return first;
}

kineo_status report_exception_or_throw() {
    try {
        throw;
    } catch (const Rejection& rejection) {
        return fail(rejection.status, rejection.message);
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        return fail(KINEO_INTERNAL_ERROR, exception.what());
    } catch (...) {
        return fail(KINEO_INTERNAL_ERROR, "an unknown exception was thrown");
    }
}

}  // namespace

void clear_report() noexcept {
    current_report = nullptr;
    ran_out_of_memory = false;
}

kineo_status report(const Diagnostics& diagnostics) { return store_report(diagnostics, KINEO_OK); }
kineo_status report_not_found(const Diagnostics& diagnostics) { return store_report(diagnostics, KINEO_NOT_FOUND); }

kineo_status fail(kineo_status status, std::string message) {
    Diagnostics diagnostics;
    diagnostics.error({}, std::move(message));
    return store_report(diagnostics, status);
}

kineo_status not_found(std::string_view what, std::string_view name) {
    return fail(KINEO_NOT_FOUND, std::string{"there is no "}.append(what).append(" \"").append(name).append("\""));
}

kineo_status report_current_exception() noexcept {
    try {
        return report_exception_or_throw();
    } catch (...) {
        current_report = nullptr;
        ran_out_of_memory = true;
        return KINEO_OUT_OF_MEMORY;
    }
}

void reject(kineo_status status, std::string message) { throw Rejection{status, std::move(message)}; }

void reject_argument(const char* name, const char* problem) {
    reject(KINEO_BAD_ARGUMENT, std::string{name}.append(" ").append(problem));
}

std::size_t checked_size(const void* sized, const char* name) {
    constexpr std::uint32_t largest = 1024;
    const std::uint32_t size = required(static_cast<const std::uint32_t*>(sized), name);
    if (size == 0 || size % sizeof size != 0 || size > largest) reject_argument(name, "needs its sizeof in its size");
    return size;
}

void read_sized(void* ours, std::size_t our_size, const void* theirs, const char* name) {
    const std::span bytes{static_cast<const std::byte*>(theirs), checked_size(theirs, name)};
    const std::size_t shared = std::min(bytes.size(), our_size);
    if (std::ranges::any_of(bytes.subspan(shared), [](std::byte byte) { return byte != std::byte{}; }))
        reject_argument(name, "sets a member that this release of kineo lacks");
    std::memcpy(ours, theirs, shared);
}

}  // namespace kineo::capi

using namespace kineo::capi;

const char* kineo_version() { return kineo::version_string; }

const char* kineo_message() {
    if (ran_out_of_memory) return "error: out of memory\n";
    return current_report != nullptr ? current_report->message.c_str() : "";
}

const kineo_diagnostic* kineo_diagnostic_at(size_t index) {
    if (ran_out_of_memory) return index == 0 ? &out_of_memory : nullptr;
    return current_report != nullptr && index < current_report->entries.size() ? &current_report->entries[index]
                                                                               : nullptr;
}
