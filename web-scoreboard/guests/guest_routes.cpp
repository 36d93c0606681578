#include "web-scoreboard/guests/board_pages.hpp"
#include "web-scoreboard/guests/bot_routes.hpp"
#include "web-scoreboard/guests/guest_api.hpp"
#include "web-scoreboard/guests/guest_files.hpp"
#include "web-scoreboard/guests/player_pages.hpp"
#include "web-scoreboard/guests/recording_page.hpp"

namespace gloam::web {

// Only a game's name ever follows /guests/, so no name can clash with a page.
Routes guest_routes() {
  return {{"/guests", guest_games_page},
          {"/guests/*", guest_board_page},
          {"/guests/*/xlogfile", guest_log_file},
          {"/guests/*/logfile", guest_log_file},
          {"/guests/*/livelog", guest_livelog_file},
          {"/guests/*/milestones", guest_livelog_file},
          {"/guests/*/whereis/*", guest_whereis_file},
          {"/guests/*/morgue/*/*", morgue_by_end_time},
          {"/userdata/*/*/*/dumplog/*", dump_by_start_time},
          {"/guests/*/results/*", guest_result_page},
          {"/guests/*/results/*/dump.txt", guest_dump_file},
          {"/players/*/guests", player_guest_results_page},
          {"/players/*/recordings", player_recordings_page},
          {"/players/*/options/*", guest_options_file},
          {"/recordings/*", recording_page},
          {"/recordings/*/vacancy", recording_vacancy},
          {"/recordings/*/replay.ttyrec", guest_ttyrec_file},
          {.pattern = "/socket/recordings/*",
           .answer = recording_socket,
           .lane = Lane::downloads,
           .is_socket = true},
          {"/api/v1/guests", api_guest_games},
          {"/api/v1/guests/*/results", api_guest_board},
          {"/api/v1/guests/*/results/*", api_guest_result},
          {"/api/v1/players/*/guests", api_player_guest_results},
          {"/api/v1/players/*/recordings", api_player_recordings}};
}

}  // namespace gloam::web
