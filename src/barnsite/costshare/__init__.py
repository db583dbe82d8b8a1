"""Conservation cost-share under ch. ATCP 50: the contract, its maximum, its payments and the ledger."""
