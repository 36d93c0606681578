#pragma once

#include <optional>

#include "sql/store/accounts/accounts.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

/// A real server on games with chosen results, which no secret seed could be made to give. They go
/// through the store before the server starts, or its verifier would reject them.
struct StagedSite {
  StagedSite();

  /// Adds the account if it is new.
  sql::Account account(const std::string& name);
  /// Stores a verified, ranked game. The result is a Poacher's death, but for these changes.
  std::int64_t stage(const std::string& player, const protocol::Fields& changes,
                     const std::string& mode = "sprint", const std::string& dump = "");
  void start(const Words& options = {});

  /// Asks as a browser does, and so gets errors as pages too.
  Fetched browse(const std::string& target) const;
  /// Throws unless it is answered with 200.
  std::string page(const std::string& target) const;
  /// The ids of the games that a page's tables link to, in order.
  std::vector<std::int64_t> listed(const std::string& target) const;

  Cluster cluster;
  sql::Connection database{cluster.url()};
  std::optional<Server> server;
};

/// What a reader sees: no tags, and one space between words. Entities stay.
std::string prose_of(const std::string& html);
/// Where the first link with this text leads. Throws if there is none.
std::string link_called(const std::string& html, const std::string& text);

}  // namespace gloam::test
