#include "web-scoreboard/frame/frame.hpp"

#include <array>

#include "daemon/base/system/text.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "web-scoreboard/templating/templates.hpp"

namespace gloam::web {
namespace {

struct NavigationEntry {
  std::string_view section;
  std::string_view label;
};

constexpr auto navigation_entries = std::to_array<NavigationEntry>({
    {"play", "Play"},
    {"watch", "Watch"},
    {"tournaments", "Tournaments"},
    {"scores", "Scores"},
    {"games", "Games"},
    {"stats", "Statistics"},
    {"guests", "Guests"},
});

Views navigation_view(const std::string& current, bool has_guests) {
  Views links;
  for (const NavigationEntry& entry : navigation_entries) {
    if (entry.section == "guests" && !has_guests) {
      continue;
    }
    links.push_back({{"section", entry.section},
                     {"label", entry.label},
                     {"is_current", entry.section == current}});
  }
  return links;
}

Views asset_views(const std::vector<std::string>& paths) {
  Views assets;
  for (const std::string& path : paths) {
    assets.push_back({{"path", path}});
  }
  return assets;
}

const char* error_heading(int status) {
  switch (status) {
    case 400:
      return "That request makes no sense here";
    case 403:
      return "This door is barred";
    case 404:
    case 410:
      return "Nothing here but the dark";
    case 429:
      return "Too many at once";
    default:
      return status < 500 ? "That cannot be done" : "The lantern has guttered";
  }
}

Response page_in_layout(const Site& site, const Request& request, const Frame& frame,
                        const std::string& name, const View& view, const std::string& signing_key,
                        bool has_guests) {
  const View layout{{"title", frame.title},
                    {"description", frame.description},
                    {"picture", request.origin + frame.picture},
                    {"server", site.facts->name.empty() ? "Gloam" : site.facts->name},
                    {"is_front", request.path == "/"},
                    {"is_wide", frame.is_wide},
                    {"navigation", navigation_view(frame.section, has_guests)},
                    {"styles", asset_views(frame.styles)},
                    {"scripts", asset_views(frame.scripts)},
                    {"signing_key", signing_key},
                    {"content", site.templates.render(name, view)}};
  return {.content_type = "text/html; charset=utf-8",
          .body = site.templates.render("layout", layout)};
}

}  // namespace

Response page(const Call& call, const Frame& frame, const std::string& name, const View& view) {
  return page_in_layout(call.site, call.request, frame, name, view, call.signing_key_fingerprint(),
                        sql::has_guest_games(call.database));
}

Response error_page(const Site& site, const Request& request, const HttpError& error) {
  const char* const heading = error_heading(error.status());
  Response response = page_in_layout(site, request, {.title = heading}, "error",
                                     {{"status", error.status()},
                                      {"heading", heading},
                                      {"message", daemon::as_sentence(error.what())}},
                                     "", !site.facts->guest_games.empty());
  response.status = error.status();
  return response;
}

}  // namespace gloam::web
