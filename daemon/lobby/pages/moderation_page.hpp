#pragma once

#include <memory>

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> moderation_page(Visit& visit);

}  // namespace gloam::daemon
