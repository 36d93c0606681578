// gloam-site: the site's process, which `gloam serve` starts with its channel as standard input.

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "daemon/base/system/logging.hpp"
#include "web-scoreboard/node/node_channel.hpp"
#include "web-scoreboard/sandbox/site_sandbox.hpp"
#include "web-scoreboard/server/web_server.hpp"

int main() try {
  using namespace gloam;
  prctl(PR_SET_NAME, "gloam-site");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The server ends this process itself, once it has drained.
  for (const int signal : {SIGPIPE, SIGTERM, SIGINT, SIGHUP}) {
    std::signal(signal, SIG_IGN);
  }
  // The server writes the log, and counts its events.
  daemon::silence_log();
  const daemon::LogListener listener(
      [](daemon::LogLevel level, std::string_view event, std::span<const daemon::LogField> fields) {
        daemon::SiteLogLine line{level, std::string(event)};
        for (const daemon::LogField& field : fields) {
          line.fields.push_back({std::string(field.name), field.value.substr(0, 1024)});
        }
        web::NodeChannel(STDIN_FILENO).tell(line);
      });
#ifdef __SANITIZE_ADDRESS__
  web::serve_site(STDIN_FILENO, [] {});  // The sanitizers cannot run in a sandbox.
#else
  web::serve_site(STDIN_FILENO, web::confine_site);
#endif
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
