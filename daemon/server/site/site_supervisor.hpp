#pragma once

#include <future>
#include <list>

#include "daemon/base/system/reloadable.hpp"
#include "daemon/connections/server/terminal_server.hpp"
#include "daemon/server/site/database_relay.hpp"
#include "daemon/server/site/site_files.hpp"
#include "daemon/server/site/site_status.hpp"

namespace gloam::daemon {

/// Starts the site with this end of its channel. Destroying the result ends the site.
using SiteLauncher = std::function<std::shared_ptr<void>(Descriptor channel)>;
/// Runs the contents of `gloam-site` as a process.
SiteLauncher launching_site_program(std::string_view program);

struct SitePlan {
  std::vector<Port> ports;
  SiteLauncher launch;

  /// The login under which the site's statements run.
  std::string database_url;
  /// The contents of `gloam-verify`, which the site offers for download.
  std::string verifier;
};

/// Keeps the site's process running, and serves what it asks. It treats that process as hostile.
/// The port stays open here, so clients only wait while the site starts again.
class SiteSupervisor {
 public:
  /// `terminals` and `files` are used only on the loop.
  struct Parts {
    Loop& loop;
    TerminalServer& terminals;
    SiteFiles& files;
    SiteStatus& status;
    EngineArchive& archive;
  };

  SiteSupervisor(Parts parts, SitePlan plan, SiteTerms terms);

  /// One thread at a time may call this.
  void set_terms(SiteTerms terms) { terms_.replace(std::move(terms)); }

  /// Needs a thread of its own, so that a health check is answered even if the loop is stuck.
  void run(const std::stop_token& stop);
  /// Waits for the first start of the site, and throws if that fails.
  void await_start() { started_.get_future().get(); }

 private:
  void serve(const std::stop_token& stop, int channel);
  void answer_report(int channel, SiteReport report);
  void serve_request(SiteMessage request, Descriptor socket);

  Parts parts_;
  SitePlan plan_;
  Reloadable<SiteTerms> terms_;
  const SiteTerms* terms_at_site_ = nullptr;
  std::promise<void> started_;
  bool has_started_ = false;
  std::shared_ptr<const EngineImage> engine_at_site_;
  /// Each request that waits for the loop has a copy, so that they can be counted.
  std::shared_ptr<int> waiting_requests_ = std::make_shared<int>();
  std::list<DatabaseRelay> relays_;
};

}  // namespace gloam::daemon
