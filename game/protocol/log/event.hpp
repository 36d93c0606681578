#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/terminal/key.hpp"
#include "game/protocol/terminal/screen.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {

/// Kinds from 64 up are safe to skip: an engine that does not know one goes on without it.
/// These numbers are stored in logs and never change.
enum class EventKind : std::uint8_t {
  key = 1,         // value: the key
  options = 2,     // data: fields
  forced_end = 3,  // data: the reason
  attach = 4,      // value: Unix time
  time_out = 5,    // a move's time ran out; value: in a party, the wait that it ends
  // Only a guest game's log has these three.
  input = 6,    // value: what no `key` can say, such as a key with Alt, or a click
  file = 7,     // value: a FileStep; data: a path, or more of that file
  hang_up = 8,  // the game is told to save and exit
  /// Another player's lantern, which this game may come upon. Its data is fields.
  lantern = 9,
  // Only a party's log has these two.
  party = 10,  // data: fields, with the members' names and their choice of clock
  halt = 11,
  resize = 64,  // value: columns * 65536 + rows
  checkpoint,   // value: how many events back the named event is; data: the hash after it
  detach,
  voided,  // value: the index of the key that is void; data: `all_since`, or nothing
  fork,    // value: the id of the game that the events before were taken from
  clock,   // data: fields, with the state of a blitz game's clock
};

enum class FileStep : std::uint8_t { begin, append, remove };

constexpr bool is_safe_to_skip(EventKind kind) { return kind >= EventKind::resize; }

/// Whether an event that crashes an engine can be taken back. Gloam's own game ignores a resize.
constexpr bool can_be_voided(EventKind kind) {
  return kind == EventKind::key || kind == EventKind::time_out || kind == EventKind::input ||
         kind == EventKind::resize;
}

/// The data of a void that takes back a guest game's whole sitting: the event that it names, and
/// every later one but its files.
inline constexpr std::string_view all_since = "since";

inline constexpr int most_seats = 4;

/// No log is longer than this, whatever its engine says.
inline constexpr std::uint32_t most_events = 2'000'000;

inline constexpr std::size_t most_event_data_bytes = 4096;

struct Event {
  EventKind kind = EventKind::key;
  /// Returns hundredths of a second since the event before.
  std::uint32_t delay_cs = 0;
  std::uint64_t value = 0;
  std::string data;
  /// The member of a party that it comes from, below `most_seats`.
  std::uint8_t seat = 0;

  Key key() const { return static_cast<Key>(value); }
  /// The size in a `resize`, within what can be drawn.
  Size size() const;
  bool voids_all_since() const { return kind == EventKind::voided && data == all_since; }
  bool operator==(const Event&) const = default;
};

using Log = std::vector<Event>;

/// The state's hash after the event with this index.
struct Checkpoint {
  std::uint32_t event = 0;
  std::string hash;
  bool operator==(const Checkpoint&) const = default;
};

Event key_event(Key key, std::uint32_t delay_cs = 0);
Event resize_event(Size size);
/// `index` is where the new event will stand in the log.
Event checkpoint_event(const Checkpoint& checkpoint, std::uint32_t index);

std::uint32_t count_events(std::span<const Event> events, EventKind kind);

/// The log as an engine gets it: each voided key is replaced by its void, so indexes stay.
/// Throws FormatError if a void names anything but an earlier key.
Log without_voided_keys(Log log);

/// The streams for the parts of events. They are all one stream on the wire, and separate streams
/// in a compressed log.
template <typename Stream>
struct EventStreams {
  Stream& tags;
  Stream& delays;
  Stream& values;
  Stream& data;
};

void write_event(const EventStreams<Writer>& out, const Event& event);
Event read_event(const EventStreams<Reader>& in);

/// Encodings can be concatenated.
std::string encode_events(std::span<const Event> events);
/// Throws FormatError.
Log decode_events(std::string_view bytes);

}  // namespace gloam::protocol
