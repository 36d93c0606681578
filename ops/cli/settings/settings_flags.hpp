#pragma once

#include <CLI/CLI.hpp>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// Adds `--data`, `--config` and `--set`. Only a program's `main` should include this, since CLI11
/// is slow to compile.
inline void add_settings_flags(CLI::App& app, SettingSources& sources) {
  app.add_option("--data", sources.data_folder, "The data folder")->type_name("DIR");
  app.add_option("--config", sources.config_file, "Settings, in TOML")->type_name("FILE");
  app.add_option_function<std::vector<std::string>>(
         "--set",
         [&sources](const std::vector<std::string>& assignments) {
           sources.assignments.insert(sources.assignments.end(), assignments.begin(),
                                      assignments.end());
         },
         "One setting; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

}  // namespace gloam::ops
