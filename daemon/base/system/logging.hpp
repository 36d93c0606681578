#pragma once

#include <string_view>

// These write to standard error. Untrusted text cannot forge a line or control the terminal.

namespace gloam::daemon {

void log_info(std::string_view message);
void log_warning(std::string_view message);

/// Turns the log off, for commands that print all that matters or that draw on the terminal.
void silence_log();

}  // namespace gloam::daemon
