proust_layer(tables FOLDER tables USES proust_tasks PRIVATE Boost::headers ${CSV_LIBRARY})
