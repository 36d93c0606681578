#pragma once

#include "game/protocol/replay/signature.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// The secret kept for this purpose. If there is none yet, `candidate` becomes it.
std::string lasting_secret(Connection& database, const std::string& purpose,
                           std::string_view candidate);

/// Signs engines and replay files.
protocol::SigningKey signing_key(Connection& database);

}  // namespace gloam::sql
