#include "daemon/server/site/site_supervisor.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <csignal>

#include "daemon/base/system/child_process.hpp"
#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/rest.hpp"

namespace gloam::daemon {

namespace {

constexpr const char* site_failure = "cannot start gloam-site";

// The log trusts the names of events and fields, so only those that the site uses are accepted.
void log_for_site(const SiteLogLine& line) {
  if (line.event == "message" && !line.fields.empty()) {
    (line.level == LogLevel::info ? log_info : log_warning)(line.fields.front().value);
  } else if (line.event == "refused") {
    std::vector<LogField> fields;
    for (const char* const name : {"limit", "address", "player", "queue"}) {
      const auto field = std::ranges::find(line.fields, name, &SiteLogLine::Field::name);
      if (field != line.fields.end()) {
        fields.emplace_back(name, field->value);
      }
    }
    log_event(LogLevel::warning, "refused", fields);
  }
}

bool is_local_socket(const Descriptor& socket) {
  int domain = 0;
  socklen_t size = sizeof domain;
  return getsockopt(socket.get(), SOL_SOCKET, SO_DOMAIN, &domain, &size) == 0 && domain == AF_UNIX;
}

}  // namespace

// The program is passed as the standard output, which it has no other use for.
SiteLauncher launching_site_program(std::string_view program) {
  const auto image = std::make_shared<Descriptor>(sealed_program("gloam-site", program));
  return [image](Descriptor channel) {
    return std::shared_ptr<ChildProcess>(
        new ChildProcess({"gloam-site"}, channel.get(), image->get(), "/proc/self/fd/1"),
        [](ChildProcess* process) {
          if (const ChildProcess::End end = process->stop();
              !end.complaint.empty() || (end.status != 0 && end.status != 128 + SIGKILL)) {
            log_warning("gloam-site ended with status " + std::to_string(end.status) + ": " +
                        end.complaint);
          }
          delete process;
        });
  };
}

SiteSupervisor::SiteSupervisor(Parts parts, SitePlan plan, SiteTerms terms)
    : parts_(parts), plan_(std::move(plan)), terms_(std::move(terms)) {}

void SiteSupervisor::run(const std::stop_token& stop) {
  for (auto launched_at = std::chrono::steady_clock::now();;
       launched_at = std::chrono::steady_clock::now()) {
    try {
      std::shared_ptr<void> site;  // It is ended after its channel has closed.
      auto [channel, far_end] = socket_pair(site_failure, SOCK_SEQPACKET);
      site = plan_.launch(std::move(far_end));
      serve(stop, channel.get());
    } catch (const std::exception& error) {
      if (!has_started_) {
        started_.set_exception(std::make_exception_ptr(
            std::runtime_error(std::string(site_failure) + ": " + error.what())));
        return;
      }
      log_warning(std::string("the site's process is started again, since ") + error.what());
    }
    parts_.status.forget();
    if (!rest(stop, launched_at + std::chrono::seconds(1) - std::chrono::steady_clock::now())) {
      return;
    }
  }
}

void SiteSupervisor::serve(const std::stop_token& stop, int channel) {
  constexpr int most_silent_ms = 30'000;
  const std::stop_callback on_stop(stop, [channel] { shutdown(channel, SHUT_RDWR); });
  engine_at_site_.reset();
  terms_at_site_ = &*terms_;
  SiteStart start{.terms = *terms_at_site_,
                  .proxies = plan_.ports.front().proxies,
                  .engine_limits = parts_.archive.sandbox().limits()};
  std::ranges::transform(plan_.ports, std::back_inserter(start.addresses), &Port::address);
  for (const Port& port : plan_.ports) {
    send_message(channel, &port == plan_.ports.data() ? packed(start) : "port", port.socket.get());
  }
  while (true) {
    pollfd entry{channel, POLLIN};
    if (TEMP_FAILURE_RETRY(poll(&entry, 1, most_silent_ms)) == 0) {
      throw std::runtime_error("it has been silent for 30 seconds");
    }
    LocalMessage received = receive_message(channel, most_site_message_bytes);
    if (stop.stop_requested()) {
      return;
    }
    if (received.bytes.empty()) {
      throw std::runtime_error("it has ended");
    }
    auto message = unpacked<SiteMessage>(received.bytes);
    if (auto* const report = std::get_if<SiteReport>(&message)) {
      answer_report(channel, std::move(*report));
    } else if (const auto* const line = std::get_if<SiteLogLine>(&message)) {
      log_for_site(*line);
    } else if (is_local_socket(received.descriptor)) {
      serve_request(std::move(message), std::move(received.descriptor));
    }
  }
}

// The site sends its second report once it has loaded the engine, and serves.
void SiteSupervisor::answer_report(int channel, SiteReport report) {
  if (engine_at_site_ && !std::exchange(has_started_, true)) {
    started_.set_value();
  }
  const std::shared_ptr<const EngineImage> engine = parts_.archive.current().engine.image;
  const int program = std::exchange(engine_at_site_, engine) == engine ? -1 : engine->descriptor();
  NodeState state = parts_.status.answer(std::move(report));
  if (const SiteTerms* const terms = &*terms_; std::exchange(terms_at_site_, terms) != terms) {
    state.terms = *terms;
  }
  if (!send_message(channel, packed(state), program, MSG_DONTWAIT)) {
    throw std::runtime_error("it does not read what it is sent");
  }
}

// A request past a bound is dropped, which the site sees as its socket closing.
void SiteSupervisor::serve_request(SiteMessage request, Descriptor socket) {
  constexpr std::size_t most_relays = 64;
  constexpr long most_waiting = 1024;
  std::erase_if(relays_, [](const DatabaseRelay& relay) { return relay.has_ended(); });
  if (const auto* const database = std::get_if<DatabaseRequest>(&request)) {
    if (relays_.size() < most_relays) {
      relays_.emplace_back(std::move(socket),
                           Scheduler::connecting_to(plan_.database_url)(database->is_browsing));
    }
  } else if (waiting_requests_.use_count() < most_waiting) {
    parts_.loop.post([parts = parts_, request = std::move(request), counted = waiting_requests_,
                      socket = std::make_shared<Descriptor>(std::move(socket))] {
      if (const auto* const terminal = std::get_if<TerminalRequest>(&request)) {
        parts.terminals.add_browser(std::move(*socket), terminal->peer, terminal->is_encrypted);
      } else {
        parts.files.serve(std::get<FileRequest>(request), std::move(*socket));
      }
    });
  }
}

}  // namespace gloam::daemon
