#pragma once

#include "ops/settings/settings.hpp"

namespace gloam::ops {

struct GuestOrder {
  std::string game;
  std::string player;
  std::string file;
  bool wants_json = false;
};

int guest_list_command(const Settings& settings, const GuestOrder& order);
int guest_save_command(const Settings& settings, const GuestOrder& order);
int guest_load_command(const Settings& settings, const GuestOrder& order);

}  // namespace gloam::ops
