#pragma once

#include "daemon/terminal/input.hpp"
#include "game/protocol/log/event.hpp"

namespace gloam::daemon {

// How a guest game's inputs stand in its log.

/// A key with no modifier is an ordinary `key` event, and anything else an `input`.
protocol::Event input_event(const Input& input);
/// Throws FormatError unless `input_event` could have made the event.
Input input_in(const protocol::Event& event);

/// Returns the name that a replay shows for the value of an `input` event, such as Alt-p.
std::string name_of_input(std::uint64_t value);

/// Whether the input is for Gloam. Its own chat key, Ctrl-T, cannot be used, because that teleports
/// in NetHack.
bool opens_guest_menu(const Input& input);

/// Returns the events that put a file in the player's folder, before a sitting.
protocol::Log file_events(const std::string& path, std::string_view contents);

}  // namespace gloam::daemon
