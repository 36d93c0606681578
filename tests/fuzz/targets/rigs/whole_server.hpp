#pragma once

#include <future>
#include <mutex>
#include <string>
#include <thread>

#include "daemon/server/server.hpp"
#include "tests/fuzz/targets/rigs/scripted_link.hpp"
#include "tests/fuzz/targets/rigs/web_client.hpp"
#include "tests/support/fixtures/cluster.hpp"

namespace gloam::fuzz {

/// The server and its site in this process, with a PostgreSQL of their own and real engines.
/// Ada has ended game 1, and Bob is playing game 2.
class WholeServer {
 public:
  WholeServer();
  WholeServer(const WholeServer&) = delete;
  WholeServer& operator=(const WholeServer&) = delete;
  ~WholeServer();

  sql::Account new_account();
  /// Returns whether the server closed the connection before the script ran out.
  bool run_session(daemon::Caller caller, const std::string& script,
                   ScriptedLink::Afterwards afterwards = ScriptedLink::Afterwards::disconnects);
  WebClient connect() const { return WebClient(web_port_name_); }
  /// Throws if the server has met an exception that it did not expect, or a query has failed.
  void require_no_warning();

 private:
  /// Holds what must be destroyed on the server's thread, once its loop has stopped.
  struct Extras;

  void serve(daemon::Port web_port);

  test::Scratch scratch_;
  test::Cluster cluster_;
  sql::Connection database_;
  std::string web_port_name_;
  int account_count_ = 0;
  std::promise<void> ready_;
  std::optional<daemon::ReadyServer> parts_;
  Extras* extras_ = nullptr;
  std::mutex mutex_;
  std::string warning_;
  std::jthread thread_;
};

}  // namespace gloam::fuzz
