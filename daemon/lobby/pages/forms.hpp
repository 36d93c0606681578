#pragma once

#include <memory>

#include "daemon/lobby/page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> registration_form(Visit& visit);
std::unique_ptr<Page> login_form(Visit& visit);
std::unique_ptr<Page> practice_form(Visit& visit);

}  // namespace gloam::daemon
