#pragma once

#include "game/protocol/wire/fields.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Takes the fields of a `lantern` event. One that makes no sense is ignored.
void receive_lantern(Session& session, const protocol::Fields& fields);

/// Adds what a server needs to pass lanterns between games.
void add_lantern_fields(protocol::Fields& result, const Session& session);

}  // namespace gloam::ui
