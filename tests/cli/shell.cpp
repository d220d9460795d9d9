#include "shell.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <cstdio>
#include <filesystem>
#include <utility>
#include <vector>

#include "command_line.hpp"
#include "paths.hpp"
#else
#include <cstdlib>
#endif

namespace kineo::test {

#ifdef _WIN32

namespace {

std::vector<std::string> shell_words(const std::string& line) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (const char letter : line) {
        if (quote == 0 && (letter == ' ' || letter == '\n')) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    return words;
}

/// Sends an output of this process, which a new one inherits, to a file for as long as it lasts.
class Redirection {
public:
    Redirection(std::FILE* output, const char* name) : output_{_fileno(output)}, earlier_{_dup(output_)} {
        std::fflush(output);
        const int file = _open(name, _O_WRONLY | _O_CREAT | _O_TRUNC, _S_IREAD | _S_IWRITE);
        _dup2(file, output_);
        _close(file);
    }
    ~Redirection() {
        _dup2(earlier_, output_);
        _close(earlier_);
    }

private:
    int output_;
    int earlier_;
};

}  // namespace

int run_in(const std::string& folder, const std::string& program, const std::string& arguments) {
    const std::filesystem::path started_in = std::filesystem::current_path();
    std::filesystem::current_path(cli::native(folder));
    const Redirection out{stdout, ".out"};
    const Redirection err{stderr, ".err"};
    const int status = cli::run_program(shell_words(program + " " + arguments));
    std::filesystem::current_path(started_in);
    return status;
}

#else

int run_in(const std::string& folder, const std::string& program, const std::string& arguments) {
    const std::string line = "cd '" + folder + "' && " + program + " >.out 2>.err " + arguments;
    const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe): tests have one thread.
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

}  // namespace kineo::test
