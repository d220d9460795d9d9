#include "command_line.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>
// It needs windows.h.
#include <shellapi.h>

#include <cstdio>

#include "paths.hpp"
#endif

namespace kineo::cli {

#ifdef _WIN32

namespace {

/// Windows passes a program one line, in which backslashes are special only before a quote.
std::wstring quoted_word(const std::wstring& word) {
    std::wstring text{L'"'};
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

}  // namespace

PortableMain::PortableMain(int& argc, char**& argv) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (wide == nullptr) return;
    for (const wchar_t* word : std::span{wide, static_cast<std::size_t>(count)}) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, nullptr, 0, nullptr, nullptr);
        std::string& text = arguments_.emplace_back(size - 1, '\0');
        WideCharToMultiByte(CP_UTF8, 0, word, -1, text.data(), size, nullptr, nullptr);
    }
    LocalFree(wide);
    for (std::string& text : arguments_) pointers_.push_back(text.data());
    pointers_.push_back(nullptr);
    argc = count;
    argv = pointers_.data();
}

int run_program(std::span<const std::string> words) {
    std::wstring line;
    for (const std::string& word : words) line += (line.empty() ? L"" : L" ") + quoted_word(native(word).native());
    const wchar_t* const arguments[]{line.c_str(), nullptr};
    return static_cast<int>(_wspawnvp(_P_WAIT, native(words[0]).c_str(), arguments));
}

#else

PortableMain::PortableMain(int& /*argc*/, char**& /*argv*/) {}

#endif

}  // namespace kineo::cli
