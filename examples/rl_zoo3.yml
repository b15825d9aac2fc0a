# PPO settings for RL Baselines3 Zoo, which has no masks. docs/without-masks.md has the commands.
tablezoo/HolyRoller-v0:
  env_kwargs: {players: 1, reward: score, on_illegal: random}
  policy: MlpPolicy
  policy_kwargs: {net_arch: [64]}
  n_timesteps: 600000
  n_envs: 64
  n_steps: 32
  batch_size: 512
  n_epochs: 2
  learning_rate: 0.005
  gamma: 1.0
  gae_lambda: 0.9
