#pragma once

#include <memory>

#include "daemon/lobby/widgets/form_page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> registration_form(Session& session);
std::unique_ptr<Page> login_form(Session& session);
std::unique_ptr<Page> recovery_form(Session& session);
std::unique_ptr<Page> practice_form(Session& session, const std::string& mode);

/// `fields`, and then a new password asked twice.
std::vector<FormPage::Field> with_new_password(std::vector<FormPage::Field> fields);
/// For the name of an account that exists.
FormPage::Field player_field(std::string label);

}  // namespace gloam::daemon
