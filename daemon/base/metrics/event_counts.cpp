#include "daemon/base/metrics/event_counts.hpp"

namespace gloam::daemon {

EventCounts::EventCounts() {
  families_.push_back(
      {"gloam_logins_total",
       "Logins to accounts.",
       "outcome",
       {{"accepted", "login"}, {"failed", "login_failed"}, {"refused", "login_refused"}}});
  count_event("gloam_registrations_total", "Accounts made in the lobby.", "registered");
  count_by_field("gloam_refusals_total", "Clients that met a limit or a ban.", "refused", "limit",
                 {"connection", "connection_per_address", "ban", "login", "registration", "message",
                  "game_start", "viewer", "bundle", "web_connection", "web_connection_per_address",
                  "web_request", "web_share", "queue", "guess", "storage"});
  count_by_field("gloam_games_opened_total", "Games begun or resumed here.", "game_opened", "how",
                 {"begun", "resumed"});
  count_event("gloam_games_ended_total", "Endings stored by this node.", "game_ended");
  count_event("gloam_engine_faults_total", "Playing engines that died, hung or broke the protocol.",
              "engine_fault");
  count_event("gloam_guest_folders_not_stored_total", "Failures to store a player's guest folder.",
              "guest_folder_not_stored");
  count_by_field("gloam_verdicts_total", "Verdicts given by this node.", "verdict", "verdict",
                 {"verified", "rejected", "reported"});
}

void EventCounts::count_event(std::string_view name, std::string_view help,
                              std::string_view event) {
  families_.push_back({name, help, "", {{.event = event}}});
}

void EventCounts::count_by_field(std::string_view name, std::string_view help,
                                 std::string_view event, std::string_view field,
                                 std::initializer_list<std::string_view> values) {
  Family family{name, help, field};
  family.series.reserve(values.size());
  for (const std::string_view value : values) {
    family.series.push_back({.value = value, .event = event, .must_match = true});
  }
  families_.push_back(std::move(family));
}

void EventCounts::hear(std::string_view event, std::span<const LogField> fields) {
  for (Family& family : families_) {
    const auto field = std::ranges::find(fields, family.label, &LogField::name);
    for (Series& series : family.series) {
      if (series.event == event &&
          (!series.must_match || (field != fields.end() && field->value == series.value))) {
        series.count->add();
      }
    }
  }
}

}  // namespace gloam::daemon
