#pragma once

#include <string_view>

// To standard error. Text from outside cannot forge a line or reach the terminal as a control.

namespace gloam::daemon {

void log_info(std::string_view message);
void log_warning(std::string_view message);

/// For commands whose own output says all that matters, or that draw on the terminal.
void silence_log();

}  // namespace gloam::daemon
