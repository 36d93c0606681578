#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/log/event.hpp"
#include "game/protocol/wire/fields.hpp"

// The host sends one request at a time and the engine answers each with one reply.
// docs/reference/engine-protocol.md is the reference.

namespace gloam::protocol {

inline constexpr int protocol_version = 1;
inline constexpr std::size_t most_frame_bytes = 4 * 1024 * 1024;
inline constexpr std::size_t most_dump_bytes = 256 * 1024;

/// The argument that tells an engine that its descriptors are as the protocol requires.
inline constexpr const char* hosted_flag = "--hosted";
inline constexpr int channel_descriptor = 0;
inline constexpr int scratch_descriptor = 1;

enum class RequestKind : std::uint8_t {
  hello = 1,
  start,    // fields: the setup, the use and the terminal
  history,  // events to apply without drawing
  events,   // events to apply and show
  display,  // fields that change the picture and never the game
  seek,     // fields: where a viewer goes
  animate,  // events to apply, showing the first frame of what the last key did
  folder,   // fields: where the next piece of a guest game's folder begins
  resume,   // the next piece of a guest game's state, or nothing after the last
};

struct Request {
  RequestKind kind = RequestKind::hello;
  std::string body;
  bool operator==(const Request&) const = default;
};

struct Ending {
  Fields result;
  std::string dump;
  bool operator==(const Ending&) const = default;
};

/// The first event at which a log contradicts the game that it makes.
struct Disagreement {
  std::uint32_t event = 0;
  std::string reason;
  bool operator==(const Disagreement&) const = default;
};

struct Reply {
  Fields hello;
  /// Bytes for the player's terminal.
  std::string output;
  /// A screen difference for a viewer.
  std::string cells;
  Fields status;
  std::vector<Fields> milestones;
  std::optional<Checkpoint> checkpoint;
  std::optional<Ending> ending;
  std::optional<Disagreement> disagreement;
  /// All the game's options that differ from the defaults.
  std::optional<Fields> options;
  /// The picture is the first of this many animation frames. 0 means that there is no animation.
  std::uint32_t frames = 0;
  /// The player asked to leave, keeping the game.
  bool leave = false;
  /// Why the engine cannot go on. It exits after saying so.
  std::string error;
  /// A verifier sends this with its ending. It is the dump's map, as a difference from a blank
  /// screen.
  std::string map;
  /// A piece of a guest game's folder.
  std::string folder;
  /// The encoded key events that a click stands for.
  std::string clicked_keys;
  /// What a browser shows beside the screen: the keys that apply, and a caption.
  Fields aside;

  bool operator==(const Reply&) const = default;
};

/// These return whole frames, with the length in front.
std::string encode(const Request& request);
std::string encode(const Reply& reply);

/// These take a frame's payload, and throw FormatError.
Request decode_request(std::string_view payload);
Reply decode_reply(std::string_view payload);

/// Removes the first frame from `buffer`, if all of it has come, and returns its payload.
/// Throws FormatError as soon as the length is known to be past the limit.
std::optional<std::string> take_frame(std::string& buffer);

/// Whether a list from a hello, such as its modes, has this word.
bool lists(std::string_view words, std::string_view word);
std::vector<std::string> split_words(std::string_view words);

}  // namespace gloam::protocol
