"""The web office: a Django project that stores documents, files and events, and decides nothing."""
