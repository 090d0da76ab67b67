proust_layer(session FOLDER session USES proust_tasks Threads::Threads)

proust_layer(store FOLDER store USES proust_session PRIVATE SQLiteCpp nlohmann_json::nlohmann_json)
set_source_files_properties(store/version.cpp PROPERTIES
  COMPILE_DEFINITIONS PROUST_VERSION="${PROJECT_VERSION}")
file(GLOB migrations CONFIGURE_DEPENDS store/schema/*.sql)
proust_embed(proust_store migrations ${migrations})
