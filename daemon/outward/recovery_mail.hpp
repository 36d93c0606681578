#pragma once

#include <stop_token>
#include <string>

#include "daemon/outward/outward_settings.hpp"
#include "sql/store/accounts/emails.hpp"

namespace gloam::daemon {

/// Sends the code through the operator's mail server. Throws with the cause.
void send_recovery_mail(const OutwardSettings& settings, const std::string& server_name,
                        const sql::RecoveryEmail& email, const std::string& code,
                        const std::stop_token& stop);

}  // namespace gloam::daemon
