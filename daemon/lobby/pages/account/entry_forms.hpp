#pragma once

#include <memory>

#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/widgets/form_page.hpp"

namespace gloam::daemon {

std::unique_ptr<Page> registration_form(Session& session, Limiter& limiter,
                                        const std::string& reserved_name);
std::unique_ptr<Page> login_form(Session& session, Limiter& limiter);
std::unique_ptr<Page> recovery_form(Session& session, Limiter& limiter);
std::unique_ptr<Page> practice_form(Session& session, const std::string& mode);

/// Returns `fields`, followed by two that ask for a new password.
std::vector<FormPage::Field> with_new_password(std::vector<FormPage::Field> fields);
/// Returns a field that accepts only the name of an existing account.
FormPage::Field player_field(std::string label);

std::unique_ptr<Page> email_code_form(Session& session, Limiter& limiter);

}  // namespace gloam::daemon
