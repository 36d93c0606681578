#pragma once

#include <variant>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/engines/host/sandbox.hpp"
#include "daemon/limits/overload.hpp"
#include "daemon/server/site/server_facts.hpp"

namespace gloam::daemon {

// What the server and the site's process say to each other, in the format of packing.hpp. See
// docs/reference/connections.md.

inline constexpr std::size_t most_site_message_bytes = 128 * 1024;

/// What a reload can change for the site.
struct SiteTerms {
  /// A packed `SiteSettings`.
  std::string settings;
  ServerFacts facts;
  bool spare_loopback = false;
};

/// The server's first message. It carries the first listening socket, and a message follows with
/// each of the others.
struct SiteStart {
  SiteTerms terms;
  std::vector<Address> addresses;
  std::vector<AddressRange> proxies;
  EngineLimits engine_limits;
};

/// The site sends this ten times a second, and the server answers with a `NodeState`.
struct SiteReport {
  /// The answers since the last report, by class of status.
  std::array<std::uint32_t, 5> answers{};
  std::uint32_t answers_under_way = 0;
  std::uint32_t watchers = 0;
  std::uint32_t viewers = 0;
  bool knows_of_drain = false;
  bool wants_metrics = false;
  std::vector<Load> loads;
  /// The site's usage counts, for other nodes.
  std::vector<std::string> bulletins;
};

struct HeardBulletin {
  std::string node;
  std::string text;
};

/// It carries the current engine's program whenever that is new to the site.
struct NodeState {
  Health health = Health::ok;
  Overload::Level overload = Overload::Level::none;
  std::vector<std::string> saturated;
  std::string metrics;
  std::vector<HeardBulletin> bulletins;
  /// This is set once after each reload.
  std::optional<SiteTerms> terms;
};

struct SiteLogLine {
  struct Field {
    std::string name;
    std::string value;
  };

  LogLevel level = LogLevel::info;
  std::string event;
  std::vector<Field> fields;
};

// Each of these three requests carries a socket, on which it is served.

/// The socket takes `RelayedStatement`s, and answers each with a `RelayedResult`.
struct DatabaseRequest {
  bool is_browsing = false;
};

/// The socket takes the messages of a connection with one link.
struct TerminalRequest {
  Peer peer;
  bool is_encrypted = false;
};

/// Asks for what only the server can make. The answer is an optional `Failure`, with a file in
/// memory.
struct FileRequest {
  enum class Kind : std::uint8_t { replay, bundle, engine, converted_recording, verifier };

  Kind kind = Kind::replay;
  /// An id, a tournament or a ruleset.
  std::string subject;
  std::optional<Peer> peer;
};

using SiteMessage =
    std::variant<SiteReport, SiteLogLine, DatabaseRequest, TerminalRequest, FileRequest>;

struct RelayedStatement {
  struct Value {
    std::optional<std::string> bytes;
    bool is_binary = false;
  };

  std::string text;
  std::vector<Value> values;
};

struct RelayedResult {
  std::optional<std::string> error;
  std::string rows;
};

}  // namespace gloam::daemon
