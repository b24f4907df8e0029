import { Mutes } from "./Mutes";
import { StandingApprovals } from "./StandingApprovals";

export default function Approvals() {
  return (
    <>
      <StandingApprovals />
      <Mutes />
    </>
  );
}
