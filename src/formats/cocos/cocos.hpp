#pragma once

#include "formats/common/format.hpp"

// The sprite sheets of Cocos2d, which are XML property lists.
namespace kineo::detail::cocos {

extern const Format format;

}  // namespace kineo::detail::cocos
