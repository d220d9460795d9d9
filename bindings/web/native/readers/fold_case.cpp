// In place of src/parse/fold_case.cpp, since JavaScript has Unicode's tables already.
#include "host.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {

std::string fold_case(std::string_view text) { return web::take_bytes(host_fold_case(text.data(), text.size())); }

}  // namespace kineo::detail
