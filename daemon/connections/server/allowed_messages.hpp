#pragma once

#include "daemon/connections/messages/connection_messages.hpp"

namespace gloam::daemon {

enum class ConnectionPhase { exchanging_keys, logging_in, serving_ssh, serving_one_link };

/// Throws FormatError unless a connection's process may send this message in this phase. Returns
/// whether it is a question, after which the process may send nothing until it has the answer.
bool check_allowed(const ConnectionMessage& message, ConnectionPhase phase);

}  // namespace gloam::daemon
