proust_layer(stats FOLDER stats PRIVATE Boost::headers)
proust_layer(tables FOLDER tables USES proust_tasks PRIVATE Boost::headers ${CSV_LIBRARY})
# -O3 inlines and vectorises the work on each cell. Reading is a third of the time of fitting rw.
target_compile_options(proust_tables PRIVATE $<$<CONFIG:Release>:-O3>)
proust_layer(plot FOLDER plot USES proust_tables)
proust_embed(proust_plot page_style plot/page.css)
proust_layer(fit FOLDER fit USES proust_models PRIVATE Eigen3::Eigen TBB::tbb)
proust_layer(compare FOLDER compare USES proust_fit proust_stats proust_tables)
proust_layer(pilot FOLDER pilot USES proust_compare proust_plot PRIVATE Eigen3::Eigen)
