#include "daemon/base/system/packing.hpp"
#include "daemon/connections/server/allowed_messages.hpp"
#include "daemon/connections/server/remote_link.hpp"
#include "daemon/server/site/site_status.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {

// What a connection's process and the site's process can send to the server.
namespace {

using daemon::ConnectionMessage;

class EchoingUser : public daemon::LinkUser {
 public:
  explicit EchoingUser(daemon::Link& link) : link_(link) {}
  void on_input() override { link_.write(link_.read(100)); }

 private:
  daemon::Link& link_;
};

bool feed_connection_messages(std::string_view input) {
  return unless_refused([bytes = input] {
           std::string unread(bytes);
           std::string frames;
           daemon::RemoteLink link(0, [] {});
           while (const auto message = ConnectionMessage::take_from(unread)) {
             if (daemon::check_allowed(*message, daemon::ConnectionPhase::serving_one_link)) {
               continue;
             }
             if (message->kind == ConnectionMessage::Kind::open) {
               const bool contains_fields = message->texts.at(2).ends_with('\n');
               link.open(
                   *message, {},
                   [](daemon::Link& own, const daemon::Caller& caller) {
                     require(!caller.account, "no message gives an account");
                     return std::make_unique<EchoingUser>(own);
                   },
                   contains_fields);
             } else {
               link.hear(*message);
             }
             link.flush(frames);
           }
           return true;
         })
      .has_value();
}

Inputs connection_message_seeds() {
  using enum ConnectionMessage::Kind;
  return {
      ConnectionMessage{open, 0, {1, 80, 24, 1}, {"xterm", "play sprint", "ada:secret"}}.framed() +
      ConnectionMessage{input, 0, {0, 0}, {"keys"}}.framed() +
      ConnectionMessage{resize, 0, {100, 30}}.framed() + ConnectionMessage{spend_time}.framed()};
}

bool feed_site_message(std::string_view input) {
  const auto message = unless_refused([&] { return daemon::unpacked<daemon::SiteMessage>(input); });
  if (const auto* const report = message ? std::get_if<daemon::SiteReport>(&*message) : nullptr) {
    daemon::Metrics metrics;
    daemon::SiteStatus status(metrics);
    status.answer(*report);
    std::vector<daemon::Load> loads{{.name = "pages", .waiting = 1}};
    status.add_loads_to(loads);
    require(loads.front().waiting >= 1, "a site cannot hide the server's load");
  }
  return message.has_value();
}

Inputs site_process_seeds() {
  Inputs seeds;
  for (const daemon::SiteMessage& message : std::vector<daemon::SiteMessage>{
           daemon::SiteReport{.wants_metrics = true,
         .loads = {{"pages", true, "10.0.0.1"}},
         .bulletins = {"held web-connection/10.0.0.1 2\n"}},
           daemon::SiteLogLine{daemon::LogLevel::warning, "refused", {{"limit", "web_share"}}},
           daemon::TerminalRequest{},
           daemon::FileRequest{.subject = "12", .peer = daemon::Peer()}}) {
    seeds.push_back(daemon::packed(message));
  }
  return seeds;
}

}  // namespace

std::vector<Target> process_targets() {
  return {{"connection", feed_connection_messages, connection_message_seeds},
          {"site", feed_site_message, site_process_seeds}};
}

}  // namespace gloam::fuzz
