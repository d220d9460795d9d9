#pragma once

#include "model/session.hpp"

namespace kineo::viewer {

/// Shows the session in a window until that is closed. Throws if no window can be opened.
void run(Session& session, float ui_scale);

}  // namespace kineo::viewer
