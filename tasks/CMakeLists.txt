proust_layer(tasks USES fmt::fmt PRIVATE Boost::headers PkgConfig::toml nlohmann_json::nlohmann_json)

file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.toml)
proust_embed(proust_tasks shipped_scenarios ${scenarios})
